#!/usr/bin/env node
// The installed `ace` command. On a Node that is too old, it runs ACE on the Node that was installed with it.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const NEEDED = 24;
const require = createRequire(import.meta.url);
const main = new URL('../dist/cli-src-main.js', import.meta.url);

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(message);
  process.exit(1);
};

const platform = `${process.platform}/${process.arch}`;
/** @type {{ platforms: string[] }} */
const { platforms } = require(fileURLToPath(new URL('package.json', main)));
if (!platforms.includes(platform)) {
  fail(`This package was packed for ${platforms.join(', ')}. Pack it with ACE_PACK_PLATFORMS=${platform}.`);
}

if (Number.parseInt(process.versions.node, 10) >= NEEDED) {
  await import(main.href);
} else {
  const node = require.resolve('node/package.json').replace(/package\.json$/, 'bin/node');
  // The channel closes if this process is killed outright, which stops a server.
  // With a channel it cannot start itself again to set these (cli/src/heap.ts).
  const flags = process.env.NODE_OPTIONS?.includes('semi') ? [] : ['--max-semi-space-size=8'];
  const env = { MALLOC_ARENA_MAX: '1', ...process.env };
  const child = spawn(node, [...flags, fileURLToPath(main), ...process.argv.slice(2)], {
    env,
    stdio: [0, 1, 2, 'ipc'],
  });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => child.kill(signal));
  child.on('error', () => fail(`ACE needs Node ${NEEDED}: use it, or let the "node" package run its install script.`));
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal).kill(process.pid, signal);
  });
}
