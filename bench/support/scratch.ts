import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder that is deleted when this process exits. */
export function scratchFolder(): string {
  const folder = mkdtempDisposableSync(join(tmpdir(), 'ace-bench-'));
  process.once('exit', () => folder.remove());
  return folder.path;
}
