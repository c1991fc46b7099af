import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { UNHURRIED } from '../harness/index.ts';
import { WITH_MODEL } from '../harness/model.ts';
import { daemon, eventually, ROOT, run, scratchFolder } from './tools.ts';
import { EVERY_SKILL, expectEverySkill, expectRedaction, printedKey, urlOf } from './working.ts';

const scratch = scratchFolder();
const source = join(scratch, 'source');

// A user's shell: the system's Node, and nothing of the npm command that runs this file.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);
const env = { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name))), PATH };

async function serve(command, cwd) {
  const ace = daemon([...command, '--port', '0'], { cwd, env: { PATH, HOME: cwd, ...WITH_MODEL, ...UNHURRIED } });
  onTestFinished(ace.stop);
  return { ...ace, url: await urlOf(ace) };
}

// A repository of the working tree, so that changes count before they are committed.
beforeAll(async () => {
  await run(['git', 'init', '-q', source]);
  const git = ['git', '--git-dir', join(source, '.git'), '--work-tree', ROOT];
  await run([...git, 'add', '--all']);
  await run([...git, '-c', 'user.name=check', '-c', 'user.email=check@example.org', 'commit', '-qm', 'Working tree']);
  await run(['git', 'reset', '-q', '--hard'], { cwd: source });
});

async function packed() {
  const tarball = join(source, (await run(['npm', 'pack', '--silent'], { cwd: source, env })).trim());
  console.log(`The tarball has ${(statSync(tarball).size / 1e6).toFixed(0)} MB.`);
  return tarball;
}

test('a plain npm install in a fresh clone leaves a workspace that runs', async () => {
  await run(['npm', 'install'], { cwd: source, env });
  expect(await run(['npm', 'run', '-s', 'ace', '--', '--help'], { cwd: source, env })).toContain('Usage: ace');
  await run(['npm', 'test', '--', 'scripts/bundle'], { cwd: source, env });
  expect(await run(['git', 'status', '--short'], { cwd: source })).toBe('');
});

describe.each([
  ['the tarball', packed],
  ['a git URL', async () => `git+file://${source}`],
])('installed from %s', (name, spec) => {
  const cwd = join(scratch, name.replaceAll(' ', '-'));
  const ace = join(cwd, 'node_modules/.bin/ace');

  beforeAll(async () => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{}');
    writeFileSync(join(cwd, 'all.yaml'), EVERY_SKILL);
    await run(['npm', 'install', await spec()], { cwd, env });
  });

  test('it writes a starter file with its schema, and stops when it is killed', async () => {
    const started = await serve([ace, 'serve'], cwd);
    await expectRedaction(started.url, printedKey(started));
    const [, schema] = /\$schema=(\S+)/.exec(readFileSync(join(cwd, 'ace.yaml'), 'utf8'));
    expect(existsSync(join(cwd, schema))).toBe(true);
    process.kill(started.pid, 'SIGKILL');
    await eventually(() => expect(fetch(`${started.url}/readyz`)).rejects.toThrow());
  });

  test.each(['serve', 'fleet'])('ace %s runs every skill', async (command) => {
    await expectEverySkill((await serve([ace, command, '--config', 'all.yaml'], cwd)).url);
  });

  test('a command that fails says why, and sets the exit code', async () => {
    const failure = { code: 1, stderr: expect.stringContaining('There is no file absent.yaml') };
    await expect(run([ace, 'config', 'validate', 'absent.yaml'], { cwd, env })).rejects.toMatchObject(failure);
  });
});
