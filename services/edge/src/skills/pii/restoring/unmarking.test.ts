import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Unmarking } from './unmarking.ts';

const asItIs = { push: (piece) => piece, pass: () => true, end: () => '' };

test('a mark that opens a string goes and the rest stays, however the text is cut', () => {
  const pieces = fc.array(fc.constantFrom('"', '"[ACE_NEW]1', '"[ACE', '[ACE_NEW]', '_', 'a', '{'));
  fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 12 }), (parts, size) => {
      const text = parts.join('');
      fc.pre(!text.includes('[ACE_NEW][ACE_NEW]'));
      const channel = new Unmarking(asItIs);
      const cuts = text.match(new RegExp(`.{1,${size}}`, 'g')) ?? [];
      const sent = cuts.map((piece) => (channel.pass(piece) ? piece : channel.push(piece))).join('') + channel.end();
      expect(sent).toBe(text.replaceAll('"[ACE_NEW]', '"'));
    }),
  );
});
