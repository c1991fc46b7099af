import { surfaces } from '@ace/formats';
import { Keyring } from '@ace/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Chains } from './chain.ts';
import { RecentBodies } from './recent-bodies.ts';

const keyring = new Keyring(['a secret']);
const tools = [{ name: 'run', description: 'Runs "it"\n'.repeat(50), input_schema: { type: 'object' } }];

const turn = (index, words, isMarked) => ({
  role: index % 2 ? 'assistant' : 'user',
  content: [
    {
      type: 'text',
      text: `${words} é\\ `.repeat(300),
      ...(isMarked && { cache_control: { type: 'ephemeral' } }),
    },
  ],
});
const bodyOf = (texts, more = {}) => {
  const messages = texts.map((words, index) => turn(index, words, [1, 3].includes(texts.length - index)));
  return Buffer.from(JSON.stringify({ model: 'm', messages, tools, ...more }));
};
const opening = Array.from({ length: 12 }, (_, index) => `step ${index}`);

/** All that later phases take from a parse: every value's place, the ledger's keys, and an edited body. */
async function outcomeOf(recent, chains, tenant, body, withFiles = false) {
  try {
    const { request, known, keep } = recent.parse(tenant, surfaces.anthropic, Buffer.from(body));
    const chain = await chains.of(tenant, request.view, withFiles, [], known);
    keep?.(chain);
    const { tape } = request.root;
    const edits = request.view.turns
      .flatMap(({ spans }) => spans.filter(({ text }) => text))
      .map((span) => ({ op: 'replace_text', span, edits: [{ start: 0, end: 0, text: '!' }] }));
    const places = tape.slots.subarray(0, tape.after(0)).join();
    return { resumed: known?.turns ?? 0, same: { chain, places, sent: request.splice(edits).toString() } };
  } catch (error) {
    return { same: error.message };
  }
}

test('a conversation resumes while its cache markers move, and only for its own tenant', async () => {
  const [recent, chains] = [new RecentBodies(), new Chains(keyring, false)];
  const resumed = async (tenant, texts) => (await outcomeOf(recent, chains, tenant, bodyOf(texts))).resumed;
  expect(await resumed('acme', opening)).toBe(0);
  expect(await resumed('rival', opening)).toBe(0);
  expect(await resumed('acme', opening)).toBe(12);
  expect(await resumed('acme', [...opening, 'a', 'b'])).toBe(9);
  expect(await resumed('acme', [...opening, 'a', 'b', 'c', 'd'])).toBe(11);
});

test('conversations that differ in a few bytes each resume from their own', async () => {
  const [recent, chains] = [new RecentBodies(), new Chains(keyring, false)];
  const bodies = [1, 2, 3].map((ticket) => `${bodyOf(opening)}`.replace('step 0', `step ${ticket}`));
  const resumed = [];
  for (const body of [...bodies, ...bodies]) resumed.push((await outcomeOf(recent, chains, 'acme', body)).resumed);
  expect(resumed).toEqual([0, 0, 0, 12, 12, 12]);
});

test('however a body follows another, it gives what it would with nothing remembered', async () => {
  const step = fc.record({
    dropped: fc.nat(3),
    added: fc.array(fc.string({ maxLength: 12 }), { maxLength: 4 }),
    system: fc.constantFrom(undefined, 'Be brief.'),
    withFiles: fc.constantFrom(false, false, false, true),
    damage: fc.option(fc.tuple(fc.nat(6000), fc.constantFrom(...'"\\,:]}[{x1 ÿ')), { freq: 2 }),
  });
  const agrees = async (steps, throughSystem) => {
    const [recent, chains] = [new RecentBodies(), new Chains(keyring, throughSystem)];
    let texts = opening;
    for (const { dropped, added, system, withFiles, damage } of steps) {
      texts = [...texts.slice(0, texts.length - dropped), ...added];
      const body = bodyOf(texts, { system });
      if (damage) body.write(damage[1], Math.max(0, body.length - 1 - damage[0]), 'latin1');
      const cold = await outcomeOf(new RecentBodies(), new Chains(keyring, throughSystem), 'acme', body, withFiles);
      expect((await outcomeOf(recent, chains, 'acme', body, withFiles)).same).toEqual(cold.same);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 8 }), fc.boolean(), agrees));
});
