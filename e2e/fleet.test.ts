import { redisAvailable } from '@ace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { startAce } from './harness/ace.ts';

test.skipIf(!redisAvailable)("a service shares its host's replicas unless it is scaled itself", async () => {
  const scale = { router: 2, knowledge: 1 };
  const config = { providers: {}, tenants: {} };
  const { services, stop } = await startAce({ mode: 'fleet', config, scale, env: { PATH: process.env.PATH } });
  onTestFinished(stop);
  expect(services('guard')).toHaveLength(2);
  expect(services('guard')).toEqual(services('router'));
  expect(services('knowledge')[0].pid).not.toBe(services('cache')[0].pid);
});
