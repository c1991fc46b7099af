import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { redisAvailable, startRedis } from '@ace/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { UNHURRIED } from '../harness/index.ts';
import { admin, api, apply, echo, edgeStarter, eventually, settings, workFolder } from './support.ts';

const withCap = (max_output_tokens) => ({
  providers: { openai: { kind: 'openai', api_keys: ['literal-vendor-key'], models: ['unused'] } },
  tenants: {
    acme: { keys: ['acme-key'], skills: { pii_ner: { mode: 'prod' }, output_budget: { max_output_tokens } } },
  },
});

for (const store of ['embedded', 'redis']) {
  describe.skipIf(store === 'redis' && !redisAvailable)(`restarts, ${store}`, () => {
    const starter = edgeStarter();
    const { dir } = workFolder();
    let redis, edge, key, placeholder;
    const start = (cap, secret) =>
      starter(withCap(cap), { ...UNHURRIED, ACE_DATA_DIR: dir, ACE_REDIS_URL: redis?.url, ACE_SECRET: secret });
    const redacted = async () => (await echo(edge, key, 'ana@example.org')).body.choices[0].message.content;
    const live = async () => {
      const { config_revision, skills } = (await settings(edge, key)).body;
      return { revision: config_revision, ...skills.output_budget.params, saved: skills.reasoning_effort.mode };
    };

    beforeAll(async () => {
      redis = store === 'redis' ? await startRedis() : undefined;
      edge = await start(1, 'old');
    });
    afterAll(async () => {
      await edge.stop();
      await redis?.stop();
    });

    test('a kill in mid-write loses nothing that was acknowledged, and reverts no apply', async () => {
      key = (await admin(edge, '/keys', { tenant: 'acme', name: 'app' })).body.key;
      await api({ url: edge.url, key }, '/api/v1/dev_key/skills', { skills: { reasoning_effort: 'prod' } });
      placeholder = await redacted();
      await eventually(async () => (await admin(edge, '/usage')).body.total.requests).toBe(1);

      const made = [];
      let applied = 1;
      const applying = async () => {
        for (;;) applied = (await apply(edge, withCap(applied + 1))).body.revision;
      };
      const creating = async (lane) => {
        for (let i = 0; ; i++) {
          made.push((await admin(edge, '/keys', { tenant: 'acme', name: `k${lane}-${i}` })).body.key);
          if (made.length >= 20 && applied > 2) process.kill(edge.pid, 'SIGKILL');
        }
      };
      await Promise.allSettled([applying(), creating(1), creating(2)]);

      edge = await start(1, 'new,old');
      const now = await live();
      expect([applied, applied + 1]).toContain(now.revision);
      expect(now).toMatchObject({ max_output_tokens: now.revision, saved: 'prod' });
      for (const secret of made) expect((await settings(edge, secret)).status).toBe(200);
      expect((await admin(edge, '/usage?key=app')).body.total.requests).toBe(1);
    });

    test('a wrong secret is refused and destroys nothing; the old secret can be dropped; a changed file is applied', async () => {
      const { revision } = await live();
      await edge.stop();
      await expect(start(500, 'wrong')).rejects.toThrow('ACE_SECRET is not the secret');

      edge = await start(777, 'new');
      expect(await live()).toMatchObject({ revision: revision + 1, max_output_tokens: 777, saved: 'prod' });
      expect(await redacted()).toBe(placeholder);
      expect(placeholder).toMatch(/^\[EMAIL_/);
    });

    test.runIf(store === 'embedded')('no key is stored in clear', () => {
      const files = readdirSync(join(dir, 'stores')).map((name) => readFileSync(join(dir, 'stores', name), 'latin1'));
      expect(files.join()).not.toMatch(new RegExp(`${key}|acme-key|literal-vendor-key`));
    });
  });
}
