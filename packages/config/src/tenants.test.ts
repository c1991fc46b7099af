import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashKey } from './keys.ts';
import { resolveConfig } from './resolve.ts';
import { describeSkills } from './skills/describe.ts';
import { SKILLS } from './skills/models.ts';
import { starterConfig } from './starter.ts';
import { deployment, load, parse } from './testing.ts';

const paramsOf = (tenant) => Object.fromEntries(SKILLS.map((skill) => [skill, tenant.skills[skill].params]));

const DEFAULTS = {
  pii_ner: {},
  injection_guard: {},
  prompt_compaction: {
    prune_words: false,
    drop_empty_fields: false,
    protect_cached_history: false,
    compress_prefix: null,
    prefix_ratio: 0.8,
    compress_tool_results: true,
    tool_result_ratio: 0.5,
    instruction_ratio: 1,
    pasted_ratio: 0.35,
    payback_turns: null,
    expected_task_steps: 12,
    max_span_tokens: 200_000,
    background_span_tokens: 16_000,
    tool_yield_memo: true,
    tool_yield_window: 8,
    tool_yield_resample: 20,
    scorer: null,
    default: null,
    rules: [],
  },
  semantic_cache: { lookup_on_tool_results: false },
  agent_trajectory_compaction: {
    epoch_size: 5,
    keep_recent_turns: null,
    keep_recent_images: 1,
    token_watermark: 20_000,
    max_tool_repeats: 0,
    payback_turns: null,
    expected_task_steps: 12,
  },
  output_budget: { max_output_tokens: 16_384, min_output_tokens: 1024, default_max_output_tokens: 0 },
  reasoning_effort: { max_effort: 'medium', max_budget_tokens: 8192, min_budget_tokens: 1024 },
  skill_knowledge_graph: { disabled_procedure_ids: [] },
  llm_router: { allowlist: null },
};

test('a tenant that sets nothing has every skill off, at the defaults that the schema shows', () => {
  const tenant = load('tenants: {a: }').tenants.get('a');
  expect(paramsOf(tenant)).toEqual(DEFAULTS);
  expect(SKILLS.filter((skill) => tenant.skills[skill].mode !== 'off')).toEqual([]);
  for (const [skill, { properties }] of Object.entries(describeSkills(deployment))) {
    expect(Object.fromEntries(Object.entries(properties).map(([name, param]) => [name, param.default]))).toEqual(
      DEFAULTS[skill],
    );
  }
});

test('parameters are inherited one at a time, and a list is replaced', () => {
  const { tenants } = load(`
tenants:
  shop:live:
    skills:
      prompt_compaction: {rules: []}
      output_budget: {mode: prod, max_output_tokens: 8192}
  shop:
    skills:
      prompt_compaction: {mode: prod, default: lossless, rules: [{part: user, position: opening, compact: "off"}]}
`);
  const [parent, child] = [tenants.get('shop').skills, tenants.get('shop:live').skills];
  expect(parent.prompt_compaction.params.rules).toHaveLength(1);
  expect(parent.output_budget.mode).toBe('off');
  expect(child.prompt_compaction).toMatchObject({
    mode: 'prod',
    params: { default: 'lossless', rules: [] },
    sources: { mode: 'tenant shop', rules: 'tenant shop:live', prefix_ratio: 'default', max_span_tokens: 'deployment' },
  });
  expect(child.output_budget.params).toMatchObject({ max_output_tokens: 8192, min_output_tokens: 1024 });
});

test('the nearest level that sets a value wins, whichever levels are missing', async () => {
  const level = fc.option(fc.option(fc.nat(9999), { nil: undefined }), { freq: 3 });
  await fc.assert(
    fc.property(fc.array(level, { minLength: 1, maxLength: 8 }), (levels) => {
      const nameAt = (depth) => `a${':a'.repeat(depth)}`;
      const declared = levels.flatMap((value, depth) =>
        value === null ? [] : [[nameAt(depth), { skills: { output_budget: { max_output_tokens: value } } }]],
      );
      const leaf = nameAt(levels.length);
      const tenant = load(JSON.stringify({ tenants: { [leaf]: {}, ...Object.fromEntries(declared) } })).tenants.get(
        leaf,
      );
      expect(tenant.skills.output_budget.params.max_output_tokens).toBe(levels.findLast(Number.isInteger) ?? 16_384);
      expect(tenant.lineage).toEqual([...declared.map(([name]) => name), leaf]);
    }),
  );
});

test('an unset parameter follows the deployment, and null has its own meaning', () => {
  const env = {
    ACE_AGENT_EPOCH_SIZE: '7',
    ACE_AGENT_MAX_TOOL_REPEATS: '4',
    ACE_COMPACTION_MAX_SPAN_TOKENS: '900',
    ACE_COMPACTION_RATIO: '0.7',
  };
  const { tenants } = load(
    `
tenants:
  unset:
  set:
    skills:
      prompt_compaction: {tool_result_ratio: 0.2, compress_prefix: true, expected_task_steps: 3}
      agent_trajectory_compaction: {max_tool_repeats: 9, token_watermark: 1, keep_recent_images: 6}
  set:null:
    skills:
      prompt_compaction: {tool_result_ratio: ~, compress_prefix: ~, expected_task_steps: ~, max_span_tokens: ~, background_span_tokens: ~}
      agent_trajectory_compaction: {max_tool_repeats: ~, token_watermark: ~, keep_recent_images: ~, epoch_size: ~}
`,
    env,
  );
  expect(paramsOf(tenants.get('unset'))).toMatchObject({
    prompt_compaction: { max_span_tokens: 900, tool_result_ratio: 0.5 },
    agent_trajectory_compaction: { epoch_size: 7, max_tool_repeats: 4 },
  });
  expect(paramsOf(tenants.get('set:null'))).toMatchObject({
    prompt_compaction: {
      tool_result_ratio: 0.7,
      compress_prefix: null,
      expected_task_steps: 12,
      max_span_tokens: 0,
      background_span_tokens: 0,
    },
    agent_trajectory_compaction: { max_tool_repeats: 4, token_watermark: 20_000, keep_recent_images: 1, epoch_size: 5 },
  });
});

const FAMILY = `
providers:
  gpt-proxy: {kind: fleet, base_url: "http://127.0.0.1:1"}
  local: {kind: fleet, base_url: "http://127.0.0.1:2"}
tenants:
  a:
    keys: ["\${A_KEY}"]
    tier: standard
    limits: {usd_per_day: 5}
    models: ["gpt-*", "local/llama-*"]
    redaction: {allow: [x], patterns: {ONE: a1}}
  a:b:
    redaction: {allow: [y], patterns: {TWO: b2}, labels: [EMAIL, ONE]}
  a:b:c:
    keys: [literal]
    limits: {requests_per_minute: 0}
  ab:
  constructor:x:
`;

test('tier, models and redaction are inherited; limits chain; keys stay where they are', () => {
  const { tenants, keys } = load(FAMILY, { A_KEY: 'from-env\n' });
  expect(tenants.get('a:b:c')).toMatchObject({
    tier: 'standard',
    redaction: { allow: ['y'], patterns: { ONE: 'a1', TWO: 'b2' }, labels: ['EMAIL', 'ONE'] },
    limitChain: [
      { tenant: 'a', limits: { usdPerDay: 5 } },
      { tenant: 'a:b:c', limits: { requestsPerMinute: 0 } },
    ],
  });
  expect(tenants.get('a:b').limitChain.map(({ tenant }) => tenant)).toEqual(['a']);
  expect(tenants.get('ab').tier).toBe('enterprise');
  expect(tenants.get('constructor:x').lineage).toEqual(['constructor:x']);
  expect([...keys].map(([digest, { name, tenant }]) => [digest, name, tenant.name])).toEqual([
    [hashKey('from-env'), 'A_KEY', 'a'],
    [hashKey('literal'), `key-${hashKey('literal').slice(0, 8)}`, 'a:b:c'],
  ]);
});

test.each([
  ['gpt-5', true],
  ['local/gpt-5', true],
  ['local/llama-3', true],
  ['llama-3', false],
  ['gpt-proxy/llama-3', false],
  ['o3', false],
  ['', false],
])('the allowlist on %j: %s', (model, allowed) => {
  expect(load(FAMILY, { A_KEY: 'k' }).tenants.get('a:b').allowsModel(model)).toBe(allowed);
});

test('a stored document is refused where its variables are missing or collide, or its format is unknown', () => {
  const document = JSON.parse(JSON.stringify(parse(FAMILY, { A_KEY: 'k' })));
  expect(() => resolveConfig(document, { env: {}, deployment })).toThrow('A_KEY is not set');
  expect(() => resolveConfig(document, { env: { A_KEY: 'literal' }, deployment })).toThrow('already belongs');
  expect(() => resolveConfig({ ...document, format: 2 }, { env: {}, deployment })).toThrow('format 2');
});

test('the starter file works with no vendor key, and refers to those that are there', () => {
  const bare = load(starterConfig({ OPENAI_API_KEY: '', AZURE_OPENAI_API_KEY: 'no-endpoint' }, 'ace_1'));
  expect(bare.providers).toEqual([]);
  expect(bare.keys.get(hashKey('ace_1')).tenant).toMatchObject({
    requiredSkills: ['pii_ner'],
    skills: { pii_ner: { mode: 'prod' }, prompt_compaction: { mode: 'prod', params: { prune_words: false } } },
  });
  const env = {
    OPENAI_API_KEY: 'sk-1',
    ANTHROPIC_API_KEY: 'sk-2',
    GOOGLE_API_KEY: 'sk-3',
    AWS_BEARER_TOKEN_BEDROCK: 'sk-4',
    AWS_REGION: 'eu-west-1',
    AZURE_OPENAI_API_KEY: 'sk-5',
    AZURE_OPENAI_ENDPOINT: 'https://ours.example/',
  };
  const text = starterConfig(env, 'ace_1');
  expect(text).not.toContain('sk-');
  const models = ['o3', 'claude-sonnet-4-5', 'gemini-2.5-pro', 'us.amazon.nova-pro-v1:0', 'our-deployment'];
  expect(models.map((model) => load(text, env).providerFor(model).provider.apiKeys[0])).toEqual([
    'sk-1',
    'sk-2',
    'sk-3',
    'sk-4',
    'sk-5',
  ]);
});
