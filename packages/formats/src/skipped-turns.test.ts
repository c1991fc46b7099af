import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { surfaces } from './index.ts';

const PICTURE = 'iVBORw0KGgoAAAANSUhEUg==';
const cached = { cache_control: { type: 'ephemeral' } };
const user = (...content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });

/** By surface: the conversation's member, and makers of a plain turn, a call, a result and turns that leave more. */
const FORMATS = {
  openai: [
    'messages',
    (id) => user({ type: 'text', text: id }),
    (id, name) => ({ role: 'assistant', tool_calls: [{ id, function: { name, arguments: '{"a":1}' } }] }),
    (id) => ({ role: 'tool', tool_call_id: id, content: 'done' }),
    (id) => ({ role: 'system', content: id }),
    (id) => user({ type: 'text', text: id, ...cached }),
    (id) => user({ type: 'file', file: { file_id: id } }),
    () => user({ type: 'image_url', image_url: { url: `data:image/png;base64,${PICTURE}` } }),
  ],
  anthropic: [
    'messages',
    (id) => ({ role: 'user', content: id }),
    (id, name) => assistant({ type: 'tool_use', id, name, input: { a: 1 } }),
    (id) => user({ type: 'tool_result', tool_use_id: id, content: 'done' }),
    (id) => user({ type: 'text', text: id, ...cached }),
    (id) => assistant({ type: 'thinking', thinking: id, signature: 's' }),
    (id) => assistant({ type: 'compaction', content: id }),
    (id) => user({ type: 'container_upload', file_id: id }),
  ],
  responses: [
    'input',
    (id) => ({ role: 'user', content: id }),
    (id, name) => ({ type: 'function_call', call_id: id, name, arguments: '{}' }),
    (id) => ({ type: 'function_call_output', call_id: id, output: 'done' }),
    (id) => ({ type: 'item_reference', id }),
    (_, name) => ({ type: 'additional_tools', tools: [{ type: 'function', name, description: 'Runs' }] }),
    () => ({ type: 'configuration_update', reasoning: { effort: 'low' } }),
  ],
  bedrock: [
    'messages',
    (id) => user({ text: id }),
    (id, name) => assistant({ toolUse: { toolUseId: id, name, input: { a: 1 } } }),
    (id) => user({ toolResult: { toolUseId: id, content: [{ text: 'done' }] } }),
    (id) => assistant({ toolResult: { toolUseId: id, content: [{ text: 'done' }] } }),
    (id) => user({ text: id }, { cachePoint: { type: 'default' } }),
  ],
  gemini: [
    'contents',
    (id) => ({ parts: [{ text: id }] }),
    (_, name) => ({ role: 'model', parts: [{ functionCall: { name, args: { a: 1 } } }] }),
    (id) => ({ parts: [{ functionResponse: { id, response: { a: 1 } } }] }),
    () => ({ parts: [{ inlineData: { mimeType: 'image/png', data: PICTURE } }] }),
  ],
};

/** All that the view tells, and the body with an edit of each kind. */
function outcomeOf({ view, splice }) {
  const spansOf = (spans) => spans.map(({ part, format, primary, call, text }) => [part, format, primary, call, text]);
  const turns = view.turns.map(({ role, size, end, spans, blocks, calls, results }) => {
    return { role, size, end, spans: spansOf(spans), blocks: blocks.length, calls, results };
  });
  const edits = view.turns.flatMap((turn, index) => {
    const texts = turn.spans.filter(({ format }) => format === 'text');
    const changes = texts.map((span) => ({ op: 'replace_text', span, edits: [{ start: 0, end: 0, text: '!' }] }));
    return [changes, [{ op: 'insert_text', turn, text: 'More' }], [{ op: 'drop_turn', turn }]][index % 3];
  });
  const { system, extras, definitions, files, toolNames, ...rest } = view;
  const others = [system, extras, definitions.spans()].map(spansOf);
  return { ...rest, turns, others, files: [...(files?.keys() ?? [])], sent: `${splice(edits)}` };
}

test.each(Object.entries(FORMATS))('%s reads the same with turns skipped', (name, [member, ...makers]) => {
  const maker = fc.oneof(fc.constantFrom(...makers), fc.constant(makers[1]));
  const turn = fc.tuple(maker, fc.constantFrom('a', 'b', 'c', 'd', 'e__ace1_x'), fc.constantFrom('read', 'run'));
  const parse = (turns, summaries) => {
    const body = { model: 'm', [member]: turns.map(([make, id, tool]) => make(id, tool)) };
    return surfaces[name].parse(Buffer.from(JSON.stringify(body)), summaries);
  };
  let skipped = 0;
  fc.assert(
    fc.property(fc.array(turn, { maxLength: 60, size: 'max' }), fc.array(turn), (earlier, added) => {
      const summaries = parse(earlier).view.turns.map(({ summary }) => summary);
      const resumed = parse([...earlier, ...added], summaries);
      skipped += resumed.view.turns.filter(({ summary }, at) => summary && summary === summaries[at]).length;
      expect(outcomeOf(resumed)).toEqual(outcomeOf(parse([...earlier, ...added])));
    }),
    { numRuns: 40 },
  );
  expect(skipped).toBeGreaterThan(100);
});
