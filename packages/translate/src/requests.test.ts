import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { translatorFor, UntranslatableError } from './index.ts';

const TARGETS = {
  claude: ['openai', 'anthropic', 'claude-sonnet-5-5'],
  oldClaude: ['openai', 'anthropic', 'claude-sonnet-4-5-20250929'],
  converse: ['openai', 'bedrock', 'us.anthropic.claude-opus-4-6-v1'],
  llama: ['openai', 'bedrock', 'meta.llama3-70b'],
  gemini: ['openai', 'gemini', 'gemini-3-flash'],
  oldGemini: ['openai', 'gemini', 'gemini-2.5-pro'],
  gpt: ['anthropic', 'openai', 'gpt-5.2'],
  oldGpt: ['anthropic', 'openai', 'gpt-4o'],
  gpt5: ['anthropic', 'openai', 'gpt-5'],
  o3: ['anthropic', 'azure', 'o3'],
  claude4: ['openai', 'anthropic', 'claude-sonnet-4-20250514'],
  fleet: ['anthropic', 'fleet', 'qwen3'],
};
const HI = { role: 'user', content: 'Hi' };

function translate(target, fields, options = {}) {
  const [door, kind, model] = TARGETS[target];
  const body = Buffer.from(JSON.stringify({ model: 'any', messages: [HI], ...fields }));
  const translation = translatorFor(door, kind).request(body, { model, stream: false, ...options });
  return { ...translation, sent: JSON.parse(translation.body.toString()) };
}

const schema = { type: 'object', properties: { a: { type: 'string' } } };
const tools = [{ type: 'function', function: { name: 'f', parameters: schema } }];
const claudeTools = [{ name: 'f', input_schema: schema }];
const named = { tools, tool_choice: { type: 'function', function: { name: 'f' } } };
const response_format = { type: 'json_schema', json_schema: { name: 'out', schema, strict: true } };
const saying = (...content) => ({ messages: [{ role: 'user', content }] });
const pdf = saying({ type: 'file', file: { filename: 'a_b.pdf', file_data: 'data:application/pdf;base64,QUJD' } });
const link = saying({ type: 'image_url', image_url: { url: 'https://example.org/a.jpg' } });
const marked = saying({ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral', ttl: '1h' } });
const exchange = (id, args = '{}') => [
  { role: 'assistant', content: '', tool_calls: [{ id, type: 'function', function: { name: 'f', arguments: args } }] },
  { role: 'tool', tool_call_id: id, content: 'ok' },
];

test.each([
  ['claude', { reasoning_effort: 'xhigh' }, { thinking: { type: 'adaptive' }, output_config: { effort: 'xhigh' } }],
  [
    'oldClaude',
    { reasoning_effort: 'high', max_tokens: 4000 },
    { max_tokens: 4000, thinking: { type: 'enabled', budget_tokens: 3000 } },
  ],
  [
    'converse',
    { reasoning_effort: 'minimal' },
    { outputConfig: { effort: 'low' }, additionalModelRequestFields: { thinking: { type: 'adaptive' } } },
  ],
  ['converse', { reasoning_effort: 'none' }, { additionalModelRequestFields: { thinking: { type: 'disabled' } } }],
  [
    'gemini',
    { reasoning_effort: 'medium', seed: 4 },
    { generationConfig: { seed: 4, thinkingConfig: { thinkingLevel: 'MEDIUM' } } },
  ],
  ['oldGemini', { reasoning_effort: 'none' }, { generationConfig: { thinkingConfig: { thinkingBudget: 128 } } }],
  [
    'gpt',
    { max_tokens: 9, thinking: { type: 'enabled', budget_tokens: 10_000 } },
    { max_completion_tokens: 9, reasoning_effort: 'medium' },
  ],
  ['gpt', { thinking: { type: 'disabled' } }, { reasoning_effort: 'none' }],
  ['fleet', { max_tokens: 9, top_k: 3, stop_sequences: ['X'] }, { max_tokens: 9, top_k: 3, stop: ['X'] }],
  [
    'claude',
    { ...named, parallel_tool_calls: false },
    { tool_choice: { type: 'tool', name: 'f', disable_parallel_tool_use: true } },
  ],
  ['converse', named, { toolConfig: { toolChoice: { tool: { name: 'f' } } } }],
  ['gemini', named, { toolConfig: { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: ['f'] } } }],
  [
    'gpt',
    { tools: claudeTools, tool_choice: { type: 'any', disable_parallel_tool_use: true } },
    { tools, tool_choice: 'required', parallel_tool_calls: false },
  ],
  ['claude', { response_format }, { output_config: { format: { type: 'json_schema', schema } } }],
  [
    'llama',
    { response_format },
    { outputConfig: { textFormat: { structure: { jsonSchema: { schema: JSON.stringify(schema) } } } } },
  ],
  [
    'gemini',
    { response_format },
    { generationConfig: { responseMimeType: 'application/json', responseJsonSchema: schema } },
  ],
  [
    'gpt',
    { output_config: { format: { type: 'json_schema', schema } } },
    { response_format: { json_schema: { schema } } },
  ],
  [
    'claude',
    pdf,
    saying({ type: 'document', title: 'a_b.pdf', source: { media_type: 'application/pdf', data: 'QUJD' } }),
  ],
  [
    'claude',
    saying({ type: 'file', file: { file_data: 'data:application/x-ndjson;base64,QUJD' } }),
    saying({ type: 'document', source: { type: 'text', data: 'ABC' } }),
  ],
  ['converse', pdf, saying({ document: { format: 'pdf', name: 'a b pdf (1)', source: { bytes: 'QUJD' } } })],
  ['gemini', pdf, { contents: [{ parts: [{ inlineData: { mimeType: 'application/pdf', data: 'QUJD' } }] }] }],
  [
    'gpt',
    saying({ type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: 'QUJD' } }),
    saying({ file: { file_data: 'data:application/pdf;base64,QUJD' } }),
  ],
  ['claude', link, saying({ type: 'image', source: { type: 'url', url: 'https://example.org/a.jpg' } })],
  ['claude', marked, marked],
  ['converse', marked, saying({ text: 'Hi' }, { cachePoint: { type: 'default', ttl: '1h' } })],
  ['llama', marked, saying({ text: 'Hi' })],
  [
    'claude',
    { messages: [HI, { role: 'developer', content: 'Stop' }] },
    saying({ text: 'Hi' }, { text: '<system>\nStop\n</system>' }),
  ],
])('%s: %j', (target, fields, expected) => {
  expect(translate(target, fields).sent).toMatchObject(expected);
});

test.each([
  ['claude', { n: 2 }, 'n'],
  ['claude', { future_knob: { x: [] } }, 'future_knob'],
  ['claude', { constructor: 1 }, 'constructor'],
  ['claude', { temperature: 0.2 }, 'temperature'],
  ['oldClaude', { temperature: 1.5 }, 'temperature'],
  ['claude', { seed: 1 }, 'seed'],
  ['claude', { messages: [HI, { role: 'assistant', content: 'So' }] }, 'messages'],
  ['claude', { messages: [HI, ...exchange('c', '{"a":')] }, 'messages[1].tool_calls[0].function.arguments'],
  ['claude', saying({ type: 'input_audio', input_audio: { format: 'wav', data: 'QUJD' } }), 'messages[0].content[0]'],
  ['gemini', saying({ type: 'file', file: { file_id: 'file-1' } }), 'messages[0].content[0].file.file_id'],
  ['gemini', { tools, parallel_tool_calls: false }, 'parallel_tool_calls'],
  ['gemini', { tools: [...tools, { type: 'custom', custom: { name: 'g' } }] }, 'tools[1].type'],
  ['gemini', { logprobs: true }, 'logprobs'],
  ['converse', link, 'messages[0].content[0].image_url.url'],
  ['oldClaude', { reasoning_effort: 'low', temperature: 0.2 }, 'temperature'],
  ['oldClaude', { reasoning_effort: 'low', top_p: 0.9 }, 'top_p'],
  ['converse', { reasoning_effort: 'low', top_k: 5 }, 'top_k'],
  ['oldClaude', { temperature: 0.2, top_p: 0.9 }, 'top_p'],
  ['oldClaude', { stop: '\n' }, 'stop'],
  ['converse', { stop: ['END', ' '] }, 'stop[1]'],
  ['gemini', { stop: [...'abcdef'] }, 'stop[5]'],
  ['oldGemini', { tools, response_format }, 'response_format'],
  ['oldGemini', { presence_penalty: 1 }, 'presence_penalty'],
  ['gpt5', { temperature: 0.2 }, 'temperature'],
  ['o3', { top_p: 0.5 }, 'top_p'],
  ['gpt', { temperature: 0.2, thinking: { type: 'enabled', budget_tokens: 2048 } }, 'temperature'],
  ['o3', { stop_sequences: ['a'] }, 'stop_sequences[0]'],
  ['oldGpt', { stop_sequences: [...'abcde'] }, 'stop_sequences[4]'],
  ['gpt', { top_k: 5 }, 'top_k'],
  ['gpt', { max_tokens: 0 }, 'max_tokens'],
  ['gpt', { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }, 'tools[0]'],
  ['gpt', { context_management: { edits: [{ type: 'compact_20260112' }] } }, 'context_management.edits[0]'],
  ['gpt', saying({ type: 'text', text: 'a' }, { type: 'container_upload' }), 'messages[0].content[1]'],
])('%s refuses %j', (target, fields, field) => {
  expect(() => translate(target, fields)).toThrow(expect.objectContaining({ name: 'UntranslatableError', field }));
});

test.each([
  ['oldClaude', { temperature: 0, top_p: 0.9 }, { temperature: 0 }],
  ['oldClaude', { stop: ['', 'a', 'a'] }, { stop: ['a'] }],
  ['oldGpt', { stop_sequences: [...'abcda'] }, { stop_sequences: [...'abcd'] }],
  ['oldGemini', { ...named, response_format }, named],
  ['gemini', { ...named, response_format }, named],
  ['oldGemini', { tools, tool_choice: 'none', response_format }, { response_format }],
])('%s leaves out of %j what changes nothing', (target, fields, enough) => {
  expect(translate(target, fields).sent).toEqual(translate(target, enough).sent);
});

test.each([
  ['claude4', { temperature: 0.2, top_p: 0.9 }],
  ['oldClaude', { top_p: 0.95 }, { reasoning_effort: 'low' }],
  ['oldClaude', { temperature: 0.2 }, { reasoning_effort: 'none' }],
  ['gpt', { temperature: 0.2 }],
  ['gpt', { temperature: 0.2 }, { thinking: { type: 'disabled' } }],
  ['oldGpt', { temperature: 0.2, top_p: 0.9 }],
])('%s takes %j', (target, sampling, others = {}) => {
  expect(translate(target, { ...sampling, ...others }).sent).toMatchObject(sampling);
});

test('defaults and hints change nothing', () => {
  const inert = {
    n: 1,
    temperature: 1,
    top_p: 1,
    presence_penalty: 0,
    seed: null,
    user: 'u',
    modalities: ['text'],
    tools: [],
  };
  expect(translate('claude', inert).body).toEqual(translate('claude', {}).body);
});

test('what a model cannot reach is lowered with a warning', () => {
  const { sent, warnings } = translate(
    'oldGpt',
    { max_tokens: 32_000, output_config: { effort: 'high' } },
    { maxOutputTokens: 16_384 },
  );
  expect(sent).toEqual({ model: 'gpt-4o', messages: [HI], max_completion_tokens: 16_384 });
  expect(warnings).toEqual(['output_capped', 'reasoning_capped']);
});

test('a fixed budget waits for the end of a tool loop that began without thinking', () => {
  const messages = [HI, ...exchange('c')];
  expect(translate('oldClaude', { messages, tools, reasoning_effort: 'low' })).toMatchObject({
    warnings: ['reasoning_capped'],
  });
  const later = [...messages, { role: 'assistant', content: 'Done' }, HI];
  expect(translate('oldClaude', { messages: later, tools, reasoning_effort: 'low' }).sent.thinking.budget_tokens).toBe(
    2048,
  );
});

test('only the last four cache markers are kept', () => {
  const parts = [...'abcdef'].map((text) => ({ type: 'text', text, prompt_cache_breakpoint: { mode: 'explicit' } }));
  const { content } = translate('claude', saying(...parts)).sent.messages[0];
  expect(content.filter((block) => block.cache_control).map((block) => block.text)).toEqual([...'cdef']);
});

test('Converse gets earlier calls as text when calls are forbidden', () => {
  const { sent } = translate('converse', { messages: [HI, ...exchange('c', '{"a":1}')], tools, tool_choice: 'none' });
  expect(sent.toolConfig).toBeUndefined();
  expect(sent.messages[1].content).toEqual([{ text: 'Tool call c: f({"a":1})' }]);
});

describe('properties', () => {
  const words = fc.string({ unit: 'binary', maxLength: 12 });
  const step = fc.oneof(
    fc.tuple(words, words).map(([said, asked]) => [
      { role: 'assistant', content: `a${said}` },
      { role: 'user', content: `u${asked}` },
    ]),
    fc
      .tuple(fc.oneof(words, fc.constant('call_0')), fc.dictionary(words, fc.jsonValue({ maxDepth: 2 })))
      .map(([id, args]) => exchange(id, JSON.stringify(args))),
  );

  test.each(['claude', 'converse', 'gemini'])(
    '%s: a longer history keeps the bytes of a shorter one',
    async (target) => {
      const sentTurns = (steps) => {
        const { body } = translate(target, { tools, messages: [HI, ...steps.flat()] });
        return body.toString().replace(/\](?:,"(?:max_tokens|inferenceConfig)":[^\]]*)?\}$/, '');
      };
      await fc.assert(
        fc.property(fc.array(step), step, (steps, next) => {
          const longer = sentTurns([...steps, next]);
          expect(longer.startsWith(sentTurns(steps))).toBe(true);
        }),
      );
    },
  );

  test('call ids become portable and unique, and keep their results', async () => {
    await fc.assert(
      fc.property(fc.array(step), (steps) => {
        const blocks = translate('claude', { tools, messages: [HI, ...steps.flat()] }).sent.messages.flatMap(
          (turn) => turn.content,
        );
        const ids = blocks.flatMap((block) => block.id ?? []);
        expect(blocks.flatMap((block) => block.tool_use_id ?? [])).toEqual([...new Set(ids)]);
        for (const id of ids) expect(id).toMatch(/^[\w-]{1,40}$/);
      }),
    );
  });

  test('a member of any shape is translated or refused by name', async () => {
    const keys = [
      'messages',
      'tools',
      'tool_choice',
      'system',
      'thinking',
      'response_format',
      'output_config',
      'stop',
      'max_tokens',
    ];
    const value = fc.jsonValue({ maxDepth: 2 });
    const message = fc.record({ role: fc.constantFrom('user', 'assistant', 'tool', 'system'), content: value });
    await fc.assert(
      fc.property(
        fc.constantFrom(...Object.keys(TARGETS)),
        fc.constantFrom(...keys),
        fc.oneof(value, fc.array(message)),
        (target, key, given) => {
          try {
            expect(translate(target, { [key]: given }).sent).toBeTypeOf('object');
          } catch (error) {
            expect(error).toBeInstanceOf(UntranslatableError);
          }
        },
      ),
      { numRuns: 1000 },
    );
  });
});

describe('Claude on Bedrock', () => {
  const translator = translatorFor('anthropic', 'bedrock');
  const body = Buffer.from('{"model":"m", "future":1.50, "messages":[ ],"stream":true}');
  const options = { model: 'anthropic.claude-opus-5-5', stream: true, headers: { 'anthropic-beta': 'a-1, b-2' } };
  const moved = '"anthropic_version":"bedrock-2023-05-31","anthropic_beta":["a-1","b-2"]';

  test('keeps the bytes and the betas', () => {
    expect(translator.request(body, options).body.toString()).toBe(`{"future":1.50, "messages":[ ],${moved}}`);
  });

  test('counts tokens', () => {
    const counting = translator.count(body, options);
    const inner = Buffer.from(JSON.parse(counting.body.toString()).input.invokeModel.body, 'base64').toString();
    expect([counting.action, inner]).toEqual([
      'count-tokens',
      `{"future":1.50, "messages":[ ],${moved},"max_tokens":1}`,
    ]);
    expect(counting.answer(Buffer.from('{"inputTokens":12}')).toString()).toBe('{"input_tokens":12}');
  });

  test('refuses another model', () => {
    expect(() => translator.request(body, { ...options, model: 'amazon.nova-pro-v1:0' })).toThrow(/'model'/);
  });
});
