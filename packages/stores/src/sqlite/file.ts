import { chmodSync, closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { messageOf } from '../errors.ts';

export const LOCK_WAIT_MS = 5000;
const FORMAT_VERSION = 1;
const SQLITE_BUSY = 5;

export function openFile(dataDir: string): DatabaseSync {
  const folder = join(dataDir, 'stores');
  const file = join(folder, 'ace.db');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  createPrivately(file);
  const deadline = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    const sqlite = new DatabaseSync(file, { timeout: LOCK_WAIT_MS });
    try {
      configure(sqlite);
      return sqlite;
    } catch (cause) {
      sqlite.close();
      // When two processes turn WAL mode on at once, SQLite fails one of them without waiting.
      if ((cause as { errcode?: number }).errcode === SQLITE_BUSY && performance.now() < deadline) continue;
      throw new Error(`Cannot open ${file}: ${messageOf(cause)}`, { cause });
    }
  }
}

function configure(sqlite: DatabaseSync): void {
  const version = Number(sqlite.prepare('PRAGMA user_version').get()?.user_version);
  if (version > FORMAT_VERSION) throw new Error(`its format ${version} was written by a newer version of ACE`);
  sqlite.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000;
    PRAGMA cache_size = -32768; PRAGMA journal_size_limit = ${64 * 2 ** 20}`);
  if (version === 0) sqlite.exec(`PRAGMA user_version = ${FORMAT_VERSION}`);
}

/** An existing file is left unopened: closing any descriptor would drop this process's SQLite locks on it. */
function createPrivately(file: string): void {
  try {
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
