import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('findings stay the same once V8 has stopped optimising expressions, as it does in a long-lived process', () => {
  const texts = [
    '{"NextToken":"q7Lm2Xv9Rt4Bn8Kc1Zw5Hd3Fy6Js0PaGuE2o"}',
    'existingSecret: creds-v2',
    'passport: KLM604',
  ];
  const script = `const { Detector } = await import('${new URL('./index.ts', import.meta.url)}');
    console.log(${JSON.stringify(texts)}.map((text) => new Detector({}).find(text).map(({ label }) => label)).join())`;
  const found = execFileSync(process.execPath, ['--no-regexp-optimization', '--input-type=module', '-e', script]);
  expect(`${found}`.trim()).toBe(',,ID');
});
