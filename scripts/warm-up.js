// Starts ACE once in an empty folder, to fill the compile cache. Without that, the first start would load Node's type
// stripper into each process, and hold 40 MB more for as long as it ran.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const stamp = join(import.meta.dirname, '../node_modules/.warmed');
if (!existsSync(stamp)) {
  const cwd = mkdtempSync(join(tmpdir(), 'ace-warm-up-'));
  const args = [join(import.meta.dirname, 'from-source.js'), 'serve', '--port', '0'];
  const ace = spawn(process.execPath, args, { cwd, env: {}, stdio: ['ignore', 'pipe', 'ignore'], timeout: 30_000 });
  ace.stdout.on('data', (text) => text.includes('ACE is listening') && ace.kill());
  await once(ace, 'close');
  rmSync(cwd, { recursive: true, force: true });
  writeFileSync(stamp, '');
}
