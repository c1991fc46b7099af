import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { redisAvailable } from '@ace/testing';
import { describe, expect, test } from 'vitest';
import { startAce } from '../harness/index.ts';
import { runAce } from '../harness/process.ts';
import { admin, api, apply, edgeStarter, eventually, settings, workFolder } from './support.ts';

const { dir, write, ace } = workFolder();
const start = edgeStarter();
const FILE = { tenants: { acme: { keys: ['acme-key'] } } };

test('validate reports every problem with its place, however the file was saved', async () => {
  write('bad.yaml', '\ufefftenants:\r\n  acme:\r\n    limts: {}\r\n    skills: {pii_ner: {mode: on}}\r\n');
  const { code, err } = await ace('config validate --config bad.yaml');
  expect(code).toBe(1);
  expect(err).toMatch(/^bad\.yaml:3:5: .*did you mean "limits".*\nbad\.yaml:4:30: .*"on"/);
});

test('test runs the pipeline, fails on what is wrongly sent, and leaves nothing behind', async () => {
  const request = {
    model: 'echo',
    max_tokens: 50_000,
    messages: [{ role: 'user', content: 'Say "hi" to ana@example.org' }],
  };
  const check = { request, must_send: ['Say "hi"', '"max_tokens":16384'], must_not_send: ['ana@example.org'] };
  write('tested.yaml', {
    tenants: {
      open: { limits: { requests_per_minute: 0 }, skills: { output_budget: { mode: 'prod' } } },
      'open:safe': { skills: { pii_ner: { mode: 'prod' } } },
    },
    tests: [
      { ...check, name: 'redacts', tenant: 'open:safe' },
      { ...check, name: 'leaks', tenant: 'open' },
      { tenant: 'open', request: {}, must_not_send: ['x'] },
    ],
  });
  const { code, out } = await ace('config test tested.yaml');
  expect(out).toMatch(
    /^ok +redacts.*\nFAIL leaks.*\n +sent: "ana@example.org"\nFAIL test 3.*\n +refused with invalid_request/,
  );
  expect(code).toBe(1);
  expect(existsSync(join(dir, '.ace'))).toBe(false);
});

describe('on the data folder', () => {
  let edge, token;

  test('plan and apply work with no edge, and a saved plan goes stale', async () => {
    write('ace.yaml', FILE);
    expect(await ace('config plan --out plan.json --exit-code')).toMatchObject({
      code: 2,
      out: expect.stringContaining('+ tenant acme'),
    });
    expect((await ace('config apply --plan plan.json')).out).toContain('Applied as revision 1.');
    edge = await start(FILE, { ACE_DATA_DIR: join(dir, '.ace'), ACE_ADMIN_TOKEN: undefined });
    token = readFileSync(join(dir, '.ace/admin-token'), 'utf8');
    const stale = await ace(`config apply --plan plan.json --url ${edge.url}`, { ACE_ADMIN_TOKEN: token });
    expect(stale).toMatchObject({ code: 1, err: expect.stringContaining('stale') });
    expect((await admin(edge, '/keys')).status).toBe(401);
  });

  test('a created key reaches the running edge, and its usage is safe to open', async () => {
    const key = (await ace('keys create ci --tenant acme --expires 30d')).out.trim();
    await eventually(async () => (await settings(edge, key)).body.key).toBe('ci');
    await api({ url: edge.url, key }, '/v1/chat/completions', { model: '=1+1\u001b[2J', messages: [] });
    const remote = { ACE_URL: edge.url, ACE_ADMIN_TOKEN: token };
    const [csv, table, audit] = await Promise.all([
      ace('usage --csv --group-by key,model', remote),
      ace('usage', remote),
      ace('audit --format json'),
    ]);
    expect(csv.out).toMatch(/^key,model,requests,input_tokens,.*\nci,other,1,/);
    expect(table.out).toMatch(/acme +ci +other +1 .*\ntotal +1 /);
    expect(JSON.parse(audit.out).entries[0]).toMatchObject({
      who: 'sam (ace command)',
      what: 'created the key ci of acme',
    });
  });
});

test('a starter file is written for a blank store, and never over a live configuration', async () => {
  const env = { ACE_DATA_DIR: join(dir, 'starter') };
  const serve = (ready) => runAce(['serve', '--port', '0'], ready, env);
  const first = await serve(/Your key: (\S+)\s/);
  await first.stop();
  const second = await serve(/listening on (\S+)\s/);
  try {
    expect(existsSync(join(second.dir, 'ace.yaml'))).toBe(false);
    expect((await settings({ url: second.address }, first.address)).body.config_revision).toBe(1);
  } finally {
    await second.stop();
  }
});

test('a large file is applied and exported, and its faults are placed', async () => {
  const edge = await start(FILE, {});
  const tenants = Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`t${i}`, { keys: [`key-${i}`] }]));
  expect((await apply(edge, { tenants })).body.revision).toBe(2);
  expect((await settings(edge, 'key-499')).body.tenant).toBe('t499');
  const [exported, refused] = await Promise.all([admin(edge, '/config'), apply(edge, { tenants, tenats: {} })]);
  expect(exported.body.yaml).toContain('t499:');
  expect(refused.body.error.message).toMatch(/^ace\.yaml:1502:1: /);
  const page = (await admin(edge, '/tenants?limit=1&offset=499')).body;
  expect(page).toMatchObject({
    total: 500,
    tenants: [{ name: 't499', skills: { pii_ner: { sources: { mode: 'default' } } } }],
  });
});

test.skipIf(!redisAvailable || process.env.ACE_TEST_REDIS === 'docker')(
  "the commands find a fleet's Redis, running or not",
  async () => {
    const env = { ACE_DATA_DIR: join(dir, 'fleet') };
    const fleet = await startAce({ mode: 'fleet', config: FILE, env: { ...env, PATH: process.env.PATH } });
    try {
      const key = (await ace('keys create ci --tenant acme', env)).out.trim();
      await eventually(async () => (await settings(fleet, key)).status).toBe(200);
      const token = readFileSync(join(dir, 'fleet/admin-token'), 'utf8');
      expect((await api({ url: fleet.url, key: token }, '/api/v1/admin/keys')).status).toBe(200);
    } finally {
      await fleet.stop();
    }
    expect((await ace('keys list', env)).out).toMatch(/acme +ci +created +active/);
  },
);
