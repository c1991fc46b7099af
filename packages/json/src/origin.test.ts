import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asDocument, JsonPatch, scanJson } from './index.ts';

const PADDING = 'x'.repeat(9000);

function outcome(bytes) {
  try {
    const { tape } = scanJson(bytes);
    return [...tape.slots.subarray(0, tape.after(0))];
  } catch (error) {
    return error.message;
  }
}

const expectScannedAsFresh = (bytes) => expect(outcome(bytes)).toEqual(outcome(Buffer.from(bytes)));
const everyValue = (node) => [...node].flatMap((child) => [child, ...everyValue(child)]);

const CHANGES = [
  (patch, node) => patch.remove(node),
  (patch, node) => patch.replace(node, '{"é":[1,"\\n"]}'),
  (patch, node) => patch.wrap(node, '[', ',0]'),
  (patch, node) => node.kind === 'array' && patch.append(node, '[7]'),
  (patch, node) => node.string && patch.editString(node, [{ start: 0, end: 0, text: '仓"' }]),
  (patch, node) => node.keyNode && patch.replace(node.keyNode, '"value"'),
  // These two may break the document.
  (patch, node) => patch.wrap(node, '', '5'),
  (patch, node) => patch.editSource(node, [{ start: 0, end: 1, text: '' }]),
];

test('a patched document scans as a copy of it does', async () => {
  const plans = fc.array(fc.option(fc.constantFrom(...CHANGES), { freq: 2 }), { size: 'medium' });
  await fc.assert(
    fc.property(fc.array(fc.jsonValue()), fc.nat(2), plans, (value, indent, plan) => {
      const root = scanJson(Buffer.from(JSON.stringify({ value, more: value, PADDING }, null, indent)));
      const patch = new JsonPatch(root);
      const nodes = everyValue(root).slice(1, -1).reverse();
      for (const [index, node] of nodes.entries()) plan[index]?.(patch, node);
      expectScannedAsFresh(patch.apply());
    }),
    { numRuns: 500 },
  );
});

test('a value taken as a document scans as a copy of it does', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const root = scanJson(Buffer.from(JSON.stringify({ value, inner: [value, PADDING, value], last: 1 })));
      expectScannedAsFresh(asDocument(root.get('inner')));
    }),
  );
});
