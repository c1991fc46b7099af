import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '@ace/stores';
import { expect, it } from 'vitest';
import { anthropic, ask, openai, post, responses } from './doors/index.ts';
import { CACHE_ENV, CACHING, cacheStage, resultOf } from './harness/cache.ts';
import { describeGateway, tenantKey } from './harness/index.ts';

const OTHER_KEY = 'ace-test-key-second-0123456789';
const tenants = { acme: { keys: [tenantKey('acme'), OTHER_KEY], skills: CACHING } };
const env = CACHE_ENV;

describeGateway('semantic_cache settings and faults', { tenants, env, modes: ['embedded'] }, (gateway) => {
  const on = async (more) => ({ ...gateway.as('acme'), url: (await gateway.addEdge(more)).url });

  it.each([
    ['user', 'miss', 'miss'],
    ['key', 'hit_exact', 'miss'],
    ['tenant', 'hit_exact', 'hit_exact'],
  ])('under the policy %s, another user gets %s and another key %s', async (policy, otherUser, otherKey) => {
    const target = policy === 'user' ? gateway.as('acme') : await on({ ACE_CACHE_KEY_POLICY: policy });
    for (const [door, as] of [
      [openai, (user) => ({ user })],
      [responses, (safety_identifier) => ({ safety_identifier })],
      [anthropic, (user_id) => ({ metadata: { user_id } })],
    ]) {
      const tried = async (key, name) => resultOf(await door.send({ ...target, key }, ask('Hi'), { extra: as(name) }));
      const results = [await tried(target.key, 'u1'), await tried(target.key, 'u2'), await tried(OTHER_KEY, 'u1')];
      expect(results).toEqual(['miss', otherUser, otherKey]);
    }
  });

  it.each(['ACE_CACHE_URL', 'ACE_QDRANT_URL'])('serves exact repeats when nothing answers at %s', async (name) => {
    const target = await on({ [name]: `${name === 'ACE_QDRANT_URL' ? 'http://' : ''}127.0.0.1:${await freePort()}` });
    expect(resultOf(await openai.send(target, ask('How do I pay?')))).toBe('skipped=unavailable');
    expect(resultOf(await openai.send(target, ask('How do I pay?')))).toBe('hit_exact');
  });

  it('names the vector store in /healthz while Qdrant is down', async () => {
    const { url } = await on({ ACE_QDRANT_URL: `http://127.0.0.1:${await freePort()}` });
    await expect
      .poll(async () => (await fetch(`${url}/healthz`)).json(), { timeout: 10_000 })
      .toMatchObject({ status: 'degraded', vector_store: { kind: 'qdrant', state: 'degraded' } });
  });

  it('drops answers that are too old, and the oldest when they are too many', async () => {
    const [brief, small] = await Promise.all([on({ ACE_CACHE_TTL_S: '1' }), on({ ACE_CACHE_MAX_MB: '1' })]);
    const tried = async (target, text) => resultOf(await openai.send(target, ask(text)));
    await tried(brief, 'Question 0');
    gateway.vendors.script = { text: 'long '.repeat(60_000) };
    for (const number of [1, 2, 3, 4, 5]) await tried(small, `Question ${number}`);
    // Past the expiry, and past the flush in which the embedded store evicts.
    await sleep(1100);
    expect([await tried(small, 'Question 5'), await tried(small, 'Question 1')]).toEqual(['hit_exact', 'miss']);
    expect(await tried(brief, 'Question 0')).toBe('miss');
  });

  it("leaves the vendor's own tools alone", async () => {
    const { path, body } = openai.request(ask('Any news?'), { extra: { web_search_options: {} } });
    expect((await post(openai, gateway.as('acme'), { path, body })).headers.get('x-ace-cache')).toBe('bypass');
  });

  it('writes neither question nor answer in clear', async () => {
    gateway.vendors.script = { text: 'The marmot sleeps.' };
    const answer = await openai.send(gateway.as('acme'), ask('Where is the wombat?'));
    expect(await cacheStage(gateway, 'acme', answer)).toMatchObject({ stored: true });
    await sleep(300);
    const files = readdirSync(gateway.ace.dir, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
    const written = files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join();
    expect(written + gateway.ace.output()).not.toMatch(/marmot|wombat/);
  });
});
