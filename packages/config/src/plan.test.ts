import { expect, test } from 'vitest';
import { EMPTY_DOCUMENT } from './file/schema.ts';
import { planChanges, renderPlan } from './plan.ts';
import { deployment, parse } from './testing.ts';

const env = { A: 'key-a', B: 'key-b', VENDOR: 'sk-env' };
const BEFORE = `
providers:
  one: {kind: openai, api_keys: [sk-old, "\${VENDOR}"]}
  two: {kind: gemini, api_keys: [sk-two]}
models: {m: {context_tokens: 10}}
tenants:
  a: {keys: ["\${A}"], limits: {usd_per_day: 5}, skills: {output_budget: {mode: prod}}}
  a:follows:
  a:pinned: {skills: {output_budget: {mode: prod}}}
  gone: {keys: ["\${B}"]}
`;
const plan = (after) => planChanges(parse(BEFORE, env), parse(after, env), deployment);

test('writing out a default changes nothing', () => {
  expect(renderPlan(plan(BEFORE.replace('mode: prod', 'mode: prod, max_output_tokens: 16384')))).toBe('No changes.');
});

test("a parent's change shows on each tenant that it reaches", () => {
  const after = BEFORE.replace('mode: prod', 'mode: shadow')
    .replace('sk-old', 'sk-new')
    .replace('tokens: 10', 'tokens: 20')
    .replace('gone: {', 'fresh: {tier: standard, ');
  expect(renderPlan(plan(after))).toBe(`~ provider one
    api_keys: ["(literal)","\${VENDOR}"] -> ["(new literal)","\${VENDOR}"]
~ model m
    context_tokens: 10 -> 20
~ tenant a
    skills.output_budget.mode: "prod" -> "shadow"
~ tenant a:follows
    skills.output_budget.mode: "prod" -> "shadow"
+ tenant fresh
    tier: "standard"
- tenant gone
~ key B
    tenant: "gone" -> "fresh"

1 to add, 5 to change, 1 to remove.`);
});

test("a parent's limit and the order of providers count as changes", () => {
  expect(renderPlan(plan(BEFORE.replace('day: 5', 'day: 6')))).toContain(
    'a:pinned\n    limits.usd_per_day (of a): 5 -> 6',
  );
  expect(plan(BEFORE.replace(/( {2}one.*\n)( {2}two.*\n)/, '$2$1')).map(({ name }) => name)).toEqual(['two', 'one']);
});

test('no plan holds a secret', () => {
  const full = parse(BEFORE.replace('"${B}"', 'sk-tenant'), env);
  const changes = [
    ...planChanges(EMPTY_DOCUMENT, full, deployment),
    ...planChanges(full, parse('tenants: {}'), deployment),
  ];
  expect(changes.length).toBe(18);
  expect(JSON.stringify(changes)).not.toMatch(/sk-|key-a\b|sha256/);
});
