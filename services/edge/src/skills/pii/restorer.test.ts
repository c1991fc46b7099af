import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeValues } from './placeholder.ts';
import { PlaceholderRestorer } from './restorer.ts';

const NOOR = '[PERSON_3f9a1c2e07b4]';
const KEY = '[SECRET_00112233aabb]';
const VALUES = { [NOOR]: "Noor O'Dell", [KEY]: 'line one\n"two" \\ $&' };

function restore(format, pieces, values = VALUES) {
  const restorer = new PlaceholderRestorer(values, () => {});
  const channel = restorer.open(format);
  const sent = [...pieces.map((piece) => channel.push(piece)), channel.end()];
  return { sent, text: sent.join(''), said: restorer.said[0], channel };
}

test('any cut of a text restores to the same text, and the restored places are recorded', async () => {
  const fragment = fc.constantFrom(NOOR, KEY, '[', ']', '[PERSON_ ', '[PERSON_ffffffffffff]', ' and ', 'x', '_', '😀');
  await fc.assert(
    fc.property(fc.array(fragment), fc.array(fc.integer({ min: 1, max: 30 })), (fragments, lengths) => {
      const whole = fragments.join('');
      let rest = whole;
      const pieces = lengths.map((length) => {
        const piece = rest.slice(0, length);
        rest = rest.slice(length);
        return piece;
      });
      const { text, said } = restore('text', [...pieces, rest]);
      expect(text).toBe(whole.replaceAll(NOOR, () => VALUES[NOOR]).replaceAll(KEY, () => VALUES[KEY]));
      expect(said.text).toBe(text);
      expect(said.restorations.map(({ start, end }) => text.slice(start, end))).toEqual(
        fragments.flatMap((part) => VALUES[part] ?? []),
      );
    }),
  );
});

test('a piece passes only where pushing it would have changed nothing', async () => {
  const piece = fc.constantFrom(
    ...`${NOOR}|[|]|per|son|Person|_|-|3f9a1c2e07b4|%5B|%5D|\\|{"| |x|😀|https://a.example/|`.split('|'),
  );
  await fc.assert(
    fc.property(fc.constantFrom('text', 'json'), fc.array(piece, { maxLength: 30 }), (format, pieces) => {
      const restorer = new PlaceholderRestorer(VALUES, () => {});
      const channel = restorer.open(format);
      const sent = [...pieces.map((each) => (channel.pass(each) ? each : channel.push(each))), channel.end()];
      const pushed = restore(format, pieces);
      expect([sent, restorer.said[0], channel.offsetOf(40)]).toEqual([
        pushed.sent,
        pushed.said,
        pushed.channel.offsetOf(40),
      ]);
    }),
    { numRuns: 1000 },
  );
});

test('holds back only what could still become a placeholder', () => {
  const { sent } = restore('text', ['Sent to [PER', 'SON_3f9a1c2e07b4]. See [1] and [x', '], [A']);
  expect(sent).toEqual(['Sent to ', "Noor O'Dell. See [1] and [x", '], ', '[A']);
});

test.each(['json', 'text'])('JSON in a %s channel stays JSON', (format) => {
  expect(JSON.parse(restore(format, [`{"key":"${KEY}"}`]).text)).toEqual({ key: VALUES[KEY] });
});

test('a placeholder that stood for two values is never restored', () => {
  const values = mergeValues([{ [NOOR]: 'one' }, { [NOOR]: 'two' }, { [NOOR]: 'one' }]);
  expect(restore('text', [NOOR], values).text).toBe(NOOR);
});

const PHONE = '[PHONE_aabbccddeeff]';
const MORE = { ...VALUES, [PHONE]: { number: '2025550147' }, '[EMP_ID_0123456789ab]': 'José+1' };

test.each([
  ['text', 'Hi PERSON_3f9a1c2e07b4, person-3f9a1c2e07b4', "Hi Noor O'Dell, Noor O'Dell"],
  [
    'text',
    String.raw`\[PERSON\_3f9a1c2e07b4\] [person_3F9A1C2E07B4] EMP-ID-0123456789ab`,
    "Noor O'Dell Noor O'Dell José+1",
  ],
  ['text', String.raw`C:\Users\[PERSON_3f9a1c2e07b4]\x`, String.raw`C:\Users\Noor O'Dell\x`],
  ['text', 'xPERSON_3f9a1c2e07b4 PERSON_3f9a1c2e07b4a PERSON_ffffffffffff EMAIL_3f9a1c2e07b4', undefined],
  [
    'text',
    'https://a.example/?q=%5BPERSON_3f9a1c2e07b4%5D&e=[EMP_ID_0123456789ab]',
    'https://a.example/?q=Noor%20O%27Dell&e=Jos%C3%A9%2B1',
  ],
  ['text', `https://a.example/,${NOOR}`, "https://a.example/,Noor O'Dell"],
  ['text', `say "${PHONE}", twice`, 'say "2025550147", twice'],
  [
    'json',
    String.raw`{"a":"x\nPERSON_3f9a1c2e07b4 \\[PERSON\\_3f9a1c2e07b4\\]"}`,
    String.raw`{"a":"x\nNoor O'Dell Noor O'Dell"}`,
  ],
  [
    'json',
    `{"a":"${PHONE}" ,"${PHONE}":["${PHONE}","tel ${PHONE}","${NOOR}"]}`,
    `{"a":2025550147 ,"2025550147":[2025550147,"tel 2025550147","Noor O'Dell"]}`,
  ],
])('restores %s %s, however it is cut', (format, written, wanted = written) => {
  expect(restore(format, [...written], MORE).text).toBe(wanted);
  for (let cut = 0; cut <= written.length; cut++)
    expect(restore(format, [written.slice(0, cut), written.slice(cut)], MORE).text).toBe(wanted);
});

test('a number that was also seen as a string stays a string', () => {
  const values = mergeValues([MORE, { [PHONE]: '2025550147' }, MORE]);
  expect(restore('json', [`["${PHONE}"]`], values).text).toBe('["2025550147"]');
});

test('offsets move with the restored text, in code points', () => {
  const { channel } = restore('text', [`😀${NOOR} here`]);
  expect([1, 22, 27].map((offset) => channel.offsetOf(offset))).toEqual([1, 12, 17]);
});
