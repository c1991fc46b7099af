import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { redisAvailable, startRedis } from '@ace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { WITH_ADMIN } from '../harness/config.ts';
import { redisEnv, startAce } from '../harness/index.ts';
import { admin, echo, edgeStarter, workFolder } from './support.ts';

const config = { tenants: { acme: { keys: ['one', 'two'] } } };
const start = edgeStarter();
const { dir, write, ace } = workFolder();
const env = { ACE_DATA_DIR: join(dir, '.ace') };

test('a start that is refused changes nothing', async () => {
  const edge = await start(config, env);
  write('other.yaml', { tenants: {} });
  const refusals = await Promise.all(
    ['serve', 'fleet'].map((command) => ace(`${command} --config other.yaml --port 0`)),
  );
  for (const refusal of refusals)
    expect(refusal).toMatchObject({ code: 1, err: expect.stringContaining('data folder') });

  await edge.stop();

  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const { err } = await ace(`serve --config other.yaml --port ${taken.address().port}`);
  taken.close();
  expect(err).toContain('EADDRINUSE');
  expect((await ace('config export')).out).toContain('acme');
  expect((await ace('usage --tenant acne')).err).toContain('no tenant acne');
}, 60_000);

test.skipIf(!redisAvailable)('an edge that has yet to read its store calls no key invalid', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  await redis.freeze();
  const edge = await start(config, redisEnv(redis.url));
  const statuses = () => Promise.all(['one', 'made-elsewhere'].map(async (key) => (await echo(edge, key)).status));
  expect(await statuses()).toEqual([200, 503]);
  await redis.thaw();
  await expect.poll(statuses, { timeout: 10_000 }).toEqual([200, 401]);
  await edge.stop();
});

test('a rotated key keeps its lifetime unless it is given another', async () => {
  const edge = await start(config, {});
  const daysLeft = async (options) => {
    const { body } = await admin(edge, '/keys', { tenant: 'acme', name: 'ci', ...options });
    return Math.round((Date.parse(body.expires_at) - Date.now()) / 86_400_000);
  };
  expect(await daysLeft({ expires: '30d' })).toBe(30);
  expect(await daysLeft({ rotate: true })).toBe(30);
  expect(await daysLeft({ rotate: true, expires: '2d' })).toBe(2);
});

test('config test needs no keys, and warns', async () => {
  const request = { model: 'm', messages: [{ role: 'user', content: 'Hi' }] };
  write('t.yaml', {
    providers: { openai: { kind: 'openai', api_keys: ['${VENDOR}'] } },
    tenants: { acme: { keys: ['${KEY}'] } },
    tests: [{ tenant: 'acme', request, must_send: ['Hi'], must_not_send: ['Bye'] }],
  });
  expect(await ace('config test t.yaml')).toMatchObject({ code: 0, err: expect.stringContaining('warning') });
}, 30_000);

test.skipIf(!redisAvailable)(
  'a key revoked under serve or fleet stays revoked under the other',
  async () => {
    const own = { ...WITH_ADMIN, ACE_DATA_DIR: join(dir, 'switching') };
    const seen = [];
    for (const [mode, revoked] of [['embedded', 'ONE'], ['fleet', 'TWO'], ['embedded']]) {
      const keys = { tenants: { acme: { keys: ['${ONE}', '${TWO}'] } } };
      const edge = await startAce({ mode, config: keys, env: { ...own, ONE: 'one', TWO: 'two' } });
      try {
        seen.push([(await echo(edge, 'one')).status, (await echo(edge, 'two')).status]);
        if (revoked) await admin(edge, '/keys/revoke', { name: revoked });
      } finally {
        await edge.stop();
      }
    }
    expect(seen).toEqual([
      [200, 200],
      [401, 200],
      [401, 401],
    ]);
  },
  90_000,
);
