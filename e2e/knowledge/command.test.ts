import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { echo, edgeStarter, eventually, workFolder } from '../control/support.ts';
import { WITH_ADMIN } from '../harness/config.ts';
import { WITH_MODEL } from '../harness/model.ts';
import { REFUND, VERIFY } from './support.ts';

const { write, ace } = workFolder();
const start = edgeStarter();
const CONFIG = { tenants: { acme: { keys: ['acme-key'], skills: { skill_knowledge_graph: { mode: 'prod' } } } } };

test('ace procedures adds, lists and removes, on the store or through an edge', async () => {
  const edge = await start(CONFIG, WITH_MODEL);
  const local = (line) => ace(`procedures ${line}`, { ACE_DATA_DIR: edge.dir });
  const remote = (line) => ace(`procedures ${line} --url ${edge.url}`, WITH_ADMIN);
  write('both.yaml', [REFUND, VERIFY]);
  expect((await local('add both.yaml --tenant acme')).out).toContain('Saved the procedure refund of acme.');
  await eventually(async () => JSON.stringify((await echo(edge, 'acme-key', 'Please refund me')).body)).toContain(
    'PIN',
  );

  write('listed.json', (await remote('list --tenant acme --json')).out.replace('Identity check', 'Who is it'));
  expect((await remote('add listed.json --tenant acme')).code).toBe(0);
  write('bad.yaml', { ...VERIFY, steps: 'one' });
  expect(await remote('add bad.yaml --tenant acme')).toMatchObject({ code: 1, err: expect.stringContaining('steps') });
  expect((await local('list --tenant acne')).err).toContain('no tenant "acne"');
  expect((await remote('remove refund --tenant acme')).code).toBe(0);
  expect((await local('list --tenant acme --csv')).out).toBe(
    'id,source,title,steps,requires\nverify,written,Who is it,1,\n',
  );
});

test('no model is fetched while there are no procedures', async () => {
  const edge = await start(CONFIG, {});
  expect((await echo(edge, 'acme-key', 'Please refund me')).body.choices[0].message.content).toBe('Please refund me');
  expect(existsSync(join(edge.dir, '.cache'))).toBe(false);
});
