import { isoDateOf } from '@ace/patterns';

/** Every way to dial a phone ends in the same digits. */
const PHONE_TAIL = 9;
const GROUPED_NUMBER = /^[+(]?\d[\d ()./-]{6,}$/;
const ACCENT = /[\u0300-\u036f]/g;
const OPTIONAL_SPACE = /(?<=[\p{Script=Han}\p{Script=Hangul}]) (?=[\p{Script=Han}\p{Script=Hangul}])/gu;
const CASELESS = ['EMAIL', 'ADDRESS'];
const GROUPED = ['PHONE', 'CARD', 'SSN', 'ACCOUNT', 'ID'];

const dialled = (text: string) => text.replace(/\(0\)|\D/g, '').replace(/^0+/, '');
const caseless = (text: string) => text.normalize().toLowerCase().replace(/\s+/g, ' ').replaceAll('’', "'");

export const withoutAccents = (text: string): string =>
  /[^ -~]/.test(text) ? text.normalize('NFD').replace(ACCENT, '').normalize() : text;

const accentsIn = (text: string) => text.normalize('NFD').match(ACCENT)?.length ?? 0;
export const hasAccents = (text: string): boolean => accentsIn(text) > 0;

/** People leave a word's accents out, but other accents make another name: Hùng is not Hưng. */
function accentsAgree(one: string, other: string): boolean {
  const others = other.split(' ');
  return one.split(' ').every((word, at) => word === others[at] || !hasAccents(word) || !hasAccents(others[at] ?? ''));
}

/** What all spellings of one value share, so that they get one placeholder and the model can match them. */
export function identityOf(label: string, text: string): string {
  if (label === 'PERSON') return withoutAccents(caseless(text)).replace(OPTIONAL_SPACE, '');
  if (CASELESS.includes(label)) return caseless(text);
  if (label === 'DOB') return isoDateOf(text) ?? text;
  if (!GROUPED.includes(label) || !GROUPED_NUMBER.test(text)) return text;
  return label === 'PHONE' ? dialled(text).slice(-PHONE_TAIL) : text.replace(/\D/g, '');
}

export const isInitial = (text: string): boolean => /^\p{LC}\p{M}*$/u.test(text);

export function isSameValue(label: string, one: string, other: string): boolean {
  if (one === other) return true;
  const [shorter = '', longer = ''] = [one, other]
    .map((text) => identityOf(label, text))
    .sort((a, b) => a.length - b.length);
  if (label === 'PERSON' && isInitial(shorter)) return longer.startsWith(shorter);
  if (label === 'PERSON') return shorter === longer && accentsAgree(caseless(one), caseless(other));
  if (label !== 'PHONE') return shorter === longer;
  // Numbers in two countries may end alike.
  return shorter === longer && (dialled(one).endsWith(dialled(other)) || dialled(other).endsWith(dialled(one)));
}

/** Whether `other` suits a new place better than `one`: a whole name before its initial, "Ana" before "ANA", "José" before "Jose". */
export function isBetterSpelling(label: string, other: string, one: string): boolean {
  if (label !== 'PERSON') return false;
  const rank = (text: string) => (isInitial(text) ? 0 : /\p{Lu}.*\p{Ll}/u.test(text) ? 2 : 1);
  return (rank(other) - rank(one) || accentsIn(other) - accentsIn(one)) > 0;
}
