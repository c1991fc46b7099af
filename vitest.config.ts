import { defaultExclude, defineConfig } from 'vitest/config';

/** These leave nothing behind in their process, so a worker loads the SDKs and the code once for them all. */
const SHARING = ['e2e/**/*.test.ts', 'packages/{catalogue,config,formats,json,patterns}/**/*.test.ts'];
const eachFile = { setupFiles: ['e2e/setup/each-file.ts'], testTimeout: 30_000, hookTimeout: 90_000 };

export default defineConfig({
  test: {
    globalSetup: ['packages/testing/src/provide-redis.ts', 'e2e/console/chromium.ts'],
    // By default one core is left idle, which on two cores doubles the time.
    maxWorkers: '100%',
    projects: [
      { test: { ...eachFile, name: 'joint', include: SHARING, isolate: false } },
      { test: { ...eachFile, name: 'separate', exclude: [...defaultExclude, ...SHARING] } },
    ],
  },
});
