import * as fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { JsonError, scanJson, tryScanJson } from './index.ts';

const scan = (text) => scanJson(Buffer.from(text));
const documents = fc
  .tuple(fc.jsonValue({ stringUnit: 'binary' }), fc.constantFrom('', ' ', '\t\r\n'))
  .map(([value, indent]) => JSON.stringify(value, null, indent));

function materialise(node) {
  if (node.kind === 'array') return [...node].map(materialise);
  if (node.kind === 'object') return Object.fromEntries([...node].map((member) => [member.key, materialise(member)]));
  return node.string ?? node.number ?? node.boolean ?? null;
}

function refusal(input) {
  try {
    scanJson(Buffer.from(input));
  } catch (error) {
    if (error instanceof JsonError) return error;
    throw error;
  }
  return undefined;
}

describe('scanJson', () => {
  it('reads the values that JSON.parse reads', async () => {
    await fc.assert(
      fc.property(documents, (text) => void expect(materialise(scan(text))).toEqual(JSON.parse(text))),
      { numRuns: 500 },
    );
  });

  it('finds each value where jsonc-parser finds it', async () => {
    const compare = (text, ours, theirs) => {
      expect(ours.kind).toBe(theirs.type);
      expect(ours.start).toBe(Buffer.byteLength(text.slice(0, theirs.offset)));
      expect(ours.source).toBe(text.slice(theirs.offset, theirs.offset + theirs.length));
      const children = (theirs.children ?? []).map((child) => (child.type === 'property' ? child.children[1] : child));
      expect([...ours]).toHaveLength(children.length);
      for (const [index, child] of [...ours].entries()) compare(text, child, children[index]);
    };
    await fc.assert(
      fc.property(documents, (text) => compare(text, scan(text), parseTree(text))),
      { numRuns: 300 },
    );
  });

  it('accepts damaged text exactly when JSON.parse does', async () => {
    const noise = fc.string({ unit: fc.constantFrom(...'{}[]",:\\u0e1.-+tfn \n\0\x1fé'), maxLength: 3 });
    await fc.assert(
      fc.property(documents, fc.nat(), fc.nat(2), noise, (text, place, cut, inserted) => {
        const at = place % (text.length + 1);
        const damaged = (text.slice(0, at) + inserted + text.slice(at + cut)).toWellFormed();
        const error = refusal(damaged);
        if (error?.message.startsWith('Duplicate key')) return;
        if (error) expect(() => JSON.parse(damaged)).toThrow();
        else expect(materialise(scan(damaged))).toEqual(JSON.parse(damaged));
      }),
      { numRuns: 4000 },
    );
  });

  it('notices a quote, backslash or control character at any alignment', () => {
    for (let code = 0; code < 0x100; code++) {
      for (let pad = 0; pad < 8; pad++) {
        const text = `"${'a'.repeat(pad)}${String.fromCharCode(code)}zzzzzzzz"`;
        expect(refusal(text) !== undefined).toBe(code < 0x20 || code === 0x22 || code === 0x5c);
      }
    }
  });

  it.each([
    ['', 'Unexpected end of JSON at byte 0'],
    ['{"a":"secret', 'Unexpected end of JSON at byte 12'],
    ['{"a":secret}', 'Expected a JSON value at byte 5'],
    ['[1,]', 'Expected a JSON value at byte 3'],
    ['[01]', 'Expected a comma or a closing bracket at byte 2'],
    ['[1}', 'Expected a comma or a closing bracket at byte 2'],
    ['[1.e3]', 'Invalid number at byte 3'],
    ['"\\u12g4"', 'Invalid escape at byte 5'],
    ['{} secret', 'Unexpected text after the JSON value at byte 3'],
    ['{"secret":1,"secret":2}', 'Duplicate key at byte 12'],
    ['{"text":1,"t\\u0065xt":2}', 'Duplicate key at byte 10'],
    ['{"é":1,"\\u00e9":2}', 'Duplicate key at byte 8'],
    [[0x22, 0x61, 0xff, 0x22], 'Invalid UTF-8 at byte 2'],
    [[0x22, 0xed, 0xa0, 0x80, 0x22], 'Invalid UTF-8 at byte 1'],
  ])('refuses %j without quoting it', (input, message) => {
    expect(refusal(input).message).toBe(message);
    expect(tryScanJson(Buffer.from(input))).toBeUndefined();
  });

  it('allows 256 levels and no more', () => {
    expect(scan('['.repeat(256) + ']'.repeat(256)).kind).toBe('array');
    expect(refusal('['.repeat(1_000_000))).toMatchObject({ offset: 256, message: expect.stringContaining('nested') });
  });

  it('finds a duplicate wherever it stands, and takes no other key for one', async () => {
    // "Aa" and "BB" have one hash.
    const key = fc.oneof(
      fc.constantFrom('"Aa"', '"BB"', '"\\u0041a"', '"é"', '""'),
      fc.nat(400).map((n) => `"k${n}"`),
    );
    await fc.assert(
      fc.property(fc.array(key, { maxLength: 40, size: 'max' }), (keys) => {
        const text = `{"Aa":{${keys.map((each) => `${each}:{"Aa":[{"BB":1}]}`).join()}},"k1":0}`;
        const repeats = new Set(keys.map((each) => JSON.parse(each))).size < keys.length;
        expect(refusal(text)?.message.startsWith('Duplicate key') ?? false).toBe(repeats);
      }),
      { numRuns: 500 },
    );
  });

  it('finds a duplicate among very many keys, and among very long ones', () => {
    const many = Array.from({ length: 100_000 }, (_, index) => `"${index}":0`).join();
    expect(scan(`{${many}}`).get('99999').number).toBe(0);
    for (const key of ['3', '70000']) expect(refusal(`{${many},"${key}":1}`).offset).toBe(many.length + 2);
    const long = 'k'.repeat(20_000);
    expect(refusal(`{"${long}\\ud800":1,"${long}\\ud801":2}`)).toBeUndefined();
    expect(refusal(`{"${long}a":1,"${long}\\u0061":2}`)).toBeDefined();
  });

  it('keeps number spellings, and looks past a byte-order mark', () => {
    const root = scan('\ufeff{"id":7301234567890123457,"r\\u0061te":1.50}');
    expect([root.get('id').source, root.get('rate').source, root.get('rate').number]).toEqual([
      '7301234567890123457',
      '1.50',
      1.5,
    ]);
  });

  it('gives the start of a string without cutting an escape', () => {
    expect([0, 2, 3, 99].map((units) => scan('"a\\/\\u00e9z"').prefix(units))).toEqual(['', 'a/', 'a/é', 'a/éz']);
  });
});
