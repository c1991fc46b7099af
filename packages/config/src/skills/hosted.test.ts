import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { load } from '../testing.ts';
import { applySave, mergeSave, SaveError } from './hosted.ts';

const { tenants } = load(`
tenants:
  big:
    required_skills: [reasoning_effort]
    skills:
      pii_ner: {mode: prod}
      injection_guard: {mode: shadow}
      reasoning_effort: {mode: prod}
      output_budget: {mode: prod, max_output_tokens: 4000}
  big:small: {tier: standard}
`);
const [big, small] = tenants.values();
const budget = (params) => ({ skill_params: { output_budget: params } });
const effective = (tenant, stored) => {
  const ignored = [];
  return { skills: applySave(tenant, stored, (setting) => ignored.push(setting)), ignored };
};

test('a save is merged into the last, and null removes', () => {
  const first = mergeSave(
    undefined,
    { skills: { output_budget: 'shadow' }, ...budget({ max_output_tokens: 2000 }) },
    big,
  );
  const second = mergeSave(first, budget({ min_output_tokens: 10 }), big);
  expect(first.skill_params).toEqual({ output_budget: { max_output_tokens: 2000 } });
  expect(effective(big, second).skills.output_budget).toMatchObject({
    mode: 'shadow',
    params: { max_output_tokens: 2000, min_output_tokens: 10 },
    sources: { mode: 'key', min_output_tokens: 'key' },
  });
  const third = mergeSave(second, { skills: { output_budget: null }, ...budget({ max_output_tokens: null }) }, big);
  expect(effective(big, third).skills.output_budget).toMatchObject({
    mode: 'prod',
    params: { max_output_tokens: 4000, min_output_tokens: 10 },
  });
  expect(mergeSave(third, budget(null), big)).toEqual({ format: 1, skills: {}, skill_params: {} });
});

test.each(
  [
    [big, budget({ max_tokens: 1 }), 'skill_params_invalid'],
    [big, budget({ max_output_tokens: '1' }), 'skill_params_invalid'],
    [big, budget({ max_output_tokens: -1 }), 'skill_params_invalid'],
    [big, { skill_params: { pii_ner: { mode: 'off' } } }, 'skill_params_invalid'],
    [big, { skills: { pii: 'prod' } }, 'skill_params_invalid'],
    [big, { skills: { llm_router: 'on' } }, 'skill_params_invalid'],
    [big, [], 'skill_params_invalid'],
    [small, budget({ max_output_tokens: 1 }), 'tier_required'],
    [big, { skills: { pii_ner: 'shadow' } }, 'skill_locked'],
    [big, { skills: { injection_guard: false } }, 'skill_locked'],
    [big, { skills: { reasoning_effort: 'off' } }, 'skill_locked'],
  ].map(([tenant, ...rest]) => [...rest, tenant]),
)('%j is refused with %s', (body, code, tenant) => {
  expect(() => mergeSave(undefined, body, tenant)).toThrow(expect.objectContaining({ code }));
});

test("a standard key may set modes and the router's allowlist", () => {
  const body = {
    skills: { injection_guard: 'prod', llm_router: 'prod' },
    skill_params: { llm_router: { allowlist: ['gpt-5'] } },
  };
  const { skills } = effective(small, mergeSave(undefined, body, small));
  expect(skills).toMatchObject({ injection_guard: { mode: 'prod' }, llm_router: { params: { allowlist: ['gpt-5'] } } });
});

test('what no longer applies is ignored and reported, and blocks no later save', () => {
  const stored = {
    format: 1,
    skills: { pii_ner: 'off', retired: 'prod' },
    skill_params: {
      output_budget: { old: 1, constructor: 1, max_output_tokens: 'many', min_output_tokens: 7 },
      pii_ner: { mode: 'off' },
    },
  };
  const { skills, ignored } = effective(big, mergeSave(stored, { skills: { semantic_cache: 'prod' } }, big));
  expect(skills).toMatchObject({
    pii_ner: { mode: 'prod' },
    output_budget: { params: { max_output_tokens: 4000, min_output_tokens: 7 } },
  });
  expect(ignored).toEqual([
    'pii_ner.mode',
    'retired.mode',
    'output_budget.old',
    'output_budget.constructor',
    'output_budget.max_output_tokens',
    'pii_ner.mode',
  ]);
  expect(effective(small, stored).skills.output_budget.params.min_output_tokens).toBe(1024);
});

test('any body is refused, or gives a save that applies in full and keeps redaction on', async () => {
  const some = (names, values) => fc.dictionary(fc.constantFrom(...names), values, { maxKeys: 2 });
  const value = fc.oneof(fc.constantFrom('off', 'prod', false, null, 1), fc.jsonValue({ maxDepth: 1 }));
  const skills = ['pii_ner', 'prompt_compaction', '__proto__'];
  const body = fc.record(
    { skills: some(skills, value), skill_params: some(skills, some(['default', 'mode', 'payback_turns'], value)) },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.property(body, (posted) => {
      try {
        const { skills, ignored } = effective(big, mergeSave(undefined, posted, big));
        return skills.pii_ner.mode === 'prod' && ignored.length === 0;
      } catch (error) {
        return error instanceof SaveError;
      }
    }),
    { numRuns: 500 },
  );
});
