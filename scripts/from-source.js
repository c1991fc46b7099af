// The `ace` command, run from the TypeScript. With the compile cache on before the first .ts file, a later start never
// loads Node's type stripper, which would hold 20 MB for good.
import { enableCompileCache } from 'node:module';
import { join } from 'node:path';

enableCompileCache(join(import.meta.dirname, '../node_modules/.cache/compiled'));
await import('../cli/src/main.ts');
