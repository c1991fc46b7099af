import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

/** Long enough for an edge that was just told to stop. */
const DRAIN_WAIT_MS = 5000;
const SQLITE_BUSY = 5;

/** Held, so that a collected handle does not drop its lock. */
const locks: DatabaseSync[] = [];

/** Takes the folder for this process. The lock is SQLite's, which the system releases however the process ends. */
export function lockDataFolder(dataDir: string): void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = new DatabaseSync(join(dataDir, 'edge.lock'), { timeout: DRAIN_WAIT_MS });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    locks.push(lock);
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new Error(
      `Another \`ace serve\` or \`ace fleet\` is using the data folder ${dataDir}. Nothing was changed. ` +
        'Stop it, or set another ACE_DATA_DIR. `ace config apply` changes a running gateway.',
    );
  }
}

/** Fails as listening would, before the start has stored anything. */
export async function checkAddress(host: string, port: number): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(port, host);
  await once(probe, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE' ? 'the port is in use (EADDRINUSE); choose another with --port' : error.message;
    throw new Error(`Cannot listen on ${host}:${port}: ${cause}. Nothing was changed.`);
  });
  await once(probe.close(), 'close');
}
