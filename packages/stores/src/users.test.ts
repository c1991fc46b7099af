import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, test } from 'vitest';
import { eventually, onEachStore, setClock } from './each-store.test-support.ts';
import { DAY_MS, userScopeId } from './index.ts';

const NOON = Date.parse('2031-03-30T12:00:00Z');
const labels = { tenant: 'acme', key: 'ci', model: 'gpt-5' };
const days = { from: '2031-03-29', to: '2031-03-30' };
const use = (nanoUsd = 0) => ({ tokens: 0, nanoUsd });
const scopes = (user, limits) => [{ id: 'acme' }, { id: userScopeId('acme', user), limits }];
const usersIn = async ({ usage }, query) => (await Array.fromAsync(usage.queryUsers(query))).flat();

beforeEach(() => setClock(NOON));

onEachStore((deployment) => {
  test("a user's spend, holds and minute outlast a crowd of others", async () => {
    const { limits } = await deployment.open();
    const budget = (user) => scopes(user, { nanoUsdPerDay: 100, requestsPerMinute: 1 });
    (await limits.reserve(budget('spent'), use(100))).settle(use(100));
    const open = await limits.reserve(budget('holding'), use(60));
    setClock(NOON + 120_000);
    (await limits.reserve(budget('recent'), use())).settle(use());
    for (let user = 0; user < 21_000; user++) {
      limits.hold(scopes(`u${user}`), 0).settle(use(1));
      // All at once, they would keep a busy machine's Redis past its deadline, which is an outage.
      if (user % 250 === 0) await sleep(10);
    }

    expect(await limits.reserve(budget('spent'), use(1))).toMatchObject({ budget: { leftNanoUsd: 0 } });
    expect(await limits.reserve(budget('holding'), use(41))).toMatchObject({ budget: { freeNanoUsd: 40 } });
    expect(await limits.reserve(budget('recent'), use())).toMatchObject({ limit: 'requestsPerMinute' });
    open.settle(use(10));
    await eventually(async () => expect((await limits.reserve(budget('holding'), use(90))).admitted).toBe(true));
  });

  test('a spent budget lets in what someone else pays for, but the minute still counts it', async () => {
    const { limits } = await deployment.open();
    const spent = scopes('ana', { nanoUsdPerDay: 0, requestsPerMinute: 1 });
    const outside = { ...use(), outsideBudgets: true };
    const outcomes = await Promise.all([use(), outside, outside].map((need) => limits.reserve(spent, need)));
    expect(outcomes.map(({ limit }) => limit)).toEqual(['nanoUsdPerDay', undefined, 'requestsPerMinute']);
  });

  test("users' rows add up across replicas, beside the row of all users", async () => {
    const [first, second] = [await deployment.open(), await deployment.open()];
    first.usage.add({ ...labels, user: 'ana' }, { requests: 1, 'pii_ner.prod.runs': 1, 'x.prod.saved_tokens': 4 });
    first.usage.add({ ...labels, tenant: 'acme:b', user: 'ana' }, { requests: 7 });
    await first.close();
    second.usage.add({ ...labels, user: 'ana' }, { requests: 1 });
    second.usage.add(labels, { requests: 10 });
    const query = { ...days, tenants: ['acme'] };
    expect(await usersIn(second, query)).toEqual([
      { ...labels, day: days.to, user: 'ana', counters: { requests: 2, 'x.prod.saved_tokens': 4 } },
    ]);
    expect(await second.usage.query(query)).toMatchObject([{ counters: { requests: 12, 'pii_ner.prod.runs': 1 } }]);
    expect(await usersIn(second, days)).toHaveLength(2);
  });

  test("when users' rows fill their room, earlier days make way, and the sums stay whole", async () => {
    // Room for 1,310 rows, which are all on one shard.
    deployment.options.storeSize = 6 * 2 ** 20 * (deployment.redis?.primaries.length ?? 1);
    const stores = await deployment.open();
    for (const now of [NOON - DAY_MS, NOON]) {
      setClock(now);
      for (let user = 0; user < 1400; user++) stores.usage.add({ ...labels, user: `u${user}` }, { requests: 1 });
      await stores.usage.query(days);
    }
    const rows = await usersIn(stores, days);
    expect(new Set(rows.map(({ user }) => user)).size).toBe(1310);
    expect(rows.filter(({ day }) => day !== days.to)).toEqual([]);
    expect((await stores.usage.query(days)).map(({ counters }) => counters.requests)).toEqual([1400, 1400]);
  });
});
