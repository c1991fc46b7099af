// A revoked key must stay revoked when an edge starts on another store, or cannot reach its own.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLog, type Log } from '@ace/runtime';
import { openStores, type Stores } from '@ace/stores';
import { fleetWasLast, reachLocalRedis } from './local-redis.ts';

const isRevocation = (id: string) => id.startsWith('revoked:');

/** Notes each revocation in the data folder, a line each, and gives all that are noted there. */
export function noteRevocations(dataDir: string, stores: Stores, log: Log): ReadonlySet<string> {
  const file = join(dataDir, 'revocations.v1');
  const noted = new Set(existsSync(file) ? readFileSync(file, 'utf8').split('\n') : []);
  const note = (ids: string[]) => {
    const fresh = ids.filter((id) => isRevocation(id) && !noted.has(id));
    if (fresh.length === 0) return;
    try {
      mkdirSync(dataDir, { recursive: true, mode: 0o700 });
      // The line break comes first, so that a write that was cut short cannot spoil the next.
      appendFileSync(file, `\n${fresh.join('\n')}`, { mode: 0o600 });
      for (const id of fresh) noted.add(id);
    } catch (error) {
      log.warn({ cause: String(error) }, 'a start while Redis is down would not know of a revocation');
    }
  };
  const control = stores.collection('control');
  note(control.entries().map(([id]) => id));
  control.onChange(note);
  return noted;
}

async function copyRevocations(from: { dataDir: string; redisUrl?: string }, to: Stores): Promise<void> {
  const other = await openStores({ redisUrl: undefined, ...from, log: createLog('error') });
  try {
    const [source, target] = [other.collection('control'), to.collection('control')];
    await Promise.all([source.refresh(), target.refresh()]);
    const changes = source
      .entries()
      .filter(([id]) => isRevocation(id) && !target.get(id))
      .map(([id, { value }]) => ({ id, expected: undefined, value }));
    const note = { who: 'boot', what: "copied the revocations of this folder's other store" };
    if (changes.length > 0 && !(await target.commit(changes, note))) throw new Error('The store changed. Start again.');
  } finally {
    await other.close();
  }
}

const SEPARATE =
  '`ace serve` and `ace fleet` keep separate stores in this folder. Revocations are carried across; ' +
  'created keys, applies, saves, spending and usage are not.';

/** For an embedded edge, on a folder that a fleet may have used. */
export async function takeOverFromFleet(dataDir: string, stores: Stores): Promise<void> {
  if (!fleetWasLast(dataDir)) return;
  const redis = await reachLocalRedis(dataDir);
  await copyRevocations({ dataDir, redisUrl: redis?.url }, stores).finally(redis?.stop);
  console.error(SEPARATE);
}

/** For a fleet on the folder's own Redis. */
export async function takeOverFromEmbedded(dataDir: string, stores: Stores): Promise<void> {
  if (!existsSync(join(dataDir, 'stores'))) return;
  await copyRevocations({ dataDir }, stores);
  console.error(SEPARATE);
}
