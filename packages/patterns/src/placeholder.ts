// The grammar of placeholders: `[EMAIL_K48291]`, and for a name a made-up word for each of its parts,
// `[PERSON_Kavat_Melum]`, since models match words better than numbers. It is small, so any service can load it.
import { NAME_ENDINGS } from './name-endings.ts';

const CAPITALS = 'ABCDEFGHJKLMNPQRSTUVWXYZ';
const DIGITS = '0123456789';
const CONSONANTS = 'bdfghjklmnprstvwz';
const VOWELS = 'aeiou';

/** The characters that each place of a digest may hold. The longer form is for conversations that have run out of the shorter. */
const WORD = [CONSONANTS.toUpperCase(), VOWELS, CONSONANTS, VOWELS, CONSONANTS];
const CODE = [CAPITALS, ...Array<string>(5).fill(DIGITS)];
const LONGER = { word: [VOWELS, CONSONANTS], code: [DIGITS, DIGITS] };
const SHORT_ATTEMPTS = 4;

const classesOf = (places: readonly string[]) => places.map((allowed) => `[${allowed}]`);
const shapeOf = (places: string[], longer: string[]) =>
  `${classesOf(places).join('')}(?:${classesOf(longer).join('')})?`;

/** ACE 0.1 wrote twelve hexadecimal digits. Conversations that it began go on with them. */
const RELEASED_DIGEST = '[0-9a-f]{12}';
const RELEASED = new RegExp(`_${RELEASED_DIGEST}\\]$`);

/** Sources of regular expressions. */
export const LABEL = '[A-Z][A-Z0-9_]{0,63}';
const NAME_PART = shapeOf(WORD, LONGER.word);
const DIGEST = `(?:${NAME_PART}|${shapeOf(CODE, LONGER.code)})`;
/** A model treats a name's made-up word as a name: it writes it alone, in capitals, or in lower case for an address. */
export const BARE_DIGEST = `(?:${DIGEST}|${NAME_PART.toUpperCase()})`;
export const LOWER_NAME_PART = NAME_PART.toLowerCase();
const WORD_PLACES = classesOf([...WORD, ...LONGER.word]);
/** Each character of a bare digest in turn, in each form. */
export const DIGEST_PLACES = [
  WORD_PLACES,
  WORD_PLACES.map((allowed) => allowed.toUpperCase()),
  classesOf([...CODE, ...LONGER.code]),
];
export const LONGEST_DIGEST = 12;

export const MAX_NAME_PARTS = 8;

export const PLACEHOLDER = new RegExp(
  `\\[${LABEL}_(?:${DIGEST}|${RELEASED_DIGEST})(?:_${NAME_PART}){0,${MAX_NAME_PARTS - 1}}\\]`,
  'g',
);
/** Labels that say which part of a name a word is. They are other spellings of its `[PERSON_…]` placeholder. */
export const PART_LABELS = { first: 'PERSON_FIRST', last: 'PERSON_LAST' };
const NAME = new RegExp(`^\\W*(?:PERSON|${Object.values(PART_LABELS).join('|')})[_-][A-Z][a-z]`);

/** `hex` is a keyed digest of the value. `attempt` counts the placeholders that were taken by other values. */
export function placeholderOf(label: string, hex: string, attempt: number): string {
  const [places, longer] = label === 'PERSON' ? [[WORD[0] as string, NAME_ENDINGS], LONGER.word] : [CODE, LONGER.code];
  let number = Number.parseInt(hex.slice(0, 13), 16);
  let digest = '';
  for (const allowed of attempt < SHORT_ATTEMPTS ? places : [...places, ...longer]) {
    digest += allowed[number % allowed.length];
    number = Math.floor(number / allowed.length);
  }
  return `[${label}_${digest}]`;
}

const STANDING_ALONE = new RegExp(`(?<![A-Za-z\\d])${BARE_DIGEST}(?![A-Za-z\\d])`, 'g');
const ENDINGS = new Set(NAME_ENDINGS);

/** The words of a text that some value's digest could equal by chance, such as Dakar or an order's A10442. In lower case. */
export function* lookalikesIn(text: string): Generator<string> {
  for (const [written] of text.replace(PLACEHOLDER, ' ').matchAll(STANDING_ALONE)) {
    const word = written.toLowerCase();
    if (/\d/.test(word) || ENDINGS.has(word.slice(1, WORD.length))) yield word;
  }
}

/** Also of one that ACE wrote in quotation marks, or as an identifier. */
export const labelOf = (placeholder: string): string =>
  NAME.test(placeholder) ? 'PERSON' : placeholder.replace(/^\W+|[_-][^_-]*$/g, '').replaceAll('-', '_');

const digestIn = (placeholder: string) => placeholder.slice(labelOf(placeholder).length + 2, -1);

/** In lower case, since models change it. */
export const digestOf = (placeholder: string): string => digestIn(placeholder).toLowerCase();

/** The placeholder of a name, from those of its parts, and back. Any other placeholder is its own only part. */
export const joinParts = (parts: readonly string[]): string => `[PERSON_${parts.map(digestIn).join('_')}]`;
export const splitParts = (placeholder: string): string[] =>
  NAME.test(placeholder)
    ? digestIn(placeholder)
        .split('_')
        .map((digest) => `[PERSON_${digest}]`)
    : [placeholder];

export const withLabel = (placeholder: string, label: string): string => `[${label}_${digestIn(placeholder)}]`;

/** For fields in which vendors allow no brackets, and some no underscore. */
export const asIdentifier = (placeholder: string): string => placeholder.slice(1, -1).replaceAll('_', '-');

/** For readers whose verdict must not depend on the secret behind a digest. */
export const replaceDigests = (text: string, by: (digest: string) => string): string =>
  text.replace(PLACEHOLDER, (placeholder) => `[${labelOf(placeholder)}${by(`_${digestIn(placeholder)}`)}]`);

export const isReleased = (placeholder: string): boolean => RELEASED.test(placeholder);

/** The placeholder of ACE 0.1 that a model wrote in some spelling. */
export const releasedPlaceholderOf = (label: string, spelling: string): string =>
  `[${label}_${spelling
    .replace(/%5d|\W/gi, '')
    .slice(-LONGEST_DIGEST)
    .toLowerCase()}]`;

/**
 * A JSON Schema `pattern` for one placeholder of these labels, or the few of one name. A model that may not leave out
 * the brackets would rather invent. It keeps to what every vendor's engine takes.
 */
export function placeholdersPattern(labels: readonly string[]): string {
  const one = `\\[?(${labels.join('|')})_[A-Za-z0-9_]+\\]?`;
  return labels.includes('PERSON') ? `^${one}([ ,.-]{1,2}${one}){0,5}[.]?$` : `^${one}$`;
}
