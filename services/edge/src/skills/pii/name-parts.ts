import { type Finding, isEverydayWord, surnameAndGivenName } from '@ace/patterns';
import { MAX_NAME_PARTS } from '@ace/patterns/placeholder';
import { identityOf, isInitial } from './identity.ts';

const PARTICLE = '(?:de[lnr]?|d[aiou]s?|l[ae]|v[ao]n|ter)';
/** A word, with a hyphen only in a double name such as Jean-Luc, or a run of particles such as "van der". */
const PART = new RegExp(
  String.raw`(?:${PARTICLE} )*${PARTICLE}(?= \p{Lu})|[\p{L}\p{M}\p{N}]+(?:(?:['’](?!s\b)|-(?=\p{Lu}))[\p{L}\p{M}]+)*`,
  'gu',
);
/** Words in lower case before a whole name. */
const LEAD = new RegExp(String.raw`^(?:(?!${PARTICLE} )\p{Ll}+ ){1,4}(?=\p{Lu}\S+ \p{Lu})`, 'u');
const EAST_ASIAN = /^[\p{Script=Han}\p{Script=Hangul}]+$/u;
/** Not as a key or a column's heading, whose values are apart already. */
const SPEAKS_OF_PARTS = /\b(?:(?:first|given|last|family)[ _-]?|sur|fore)names?\b(?!["'=:;|\t]|,\S)/i;
const TITLE = /^(?:mr|mrs|ms|miss|mx|dr|prof|sir)$/i;
const BETWEEN_PARTS = /^(?:[\s,._+·・-]|['’]s\b)*$/;

export interface NamePart extends Finding {
  text: string;
}

/**
 * The words of a name, each of which gets a digest of its own, so that "Maria Gonzalez", "Maria" and
 * "Ms Gonzalez" have digests in common. A name that is anything but a few words stays whole.
 */
export function partsOf(name: string): NamePart[] {
  const partAt = (start: number, text: string) => ({ text, start, end: start + text.length, label: 'PERSON' });
  const [surname, given] = surnameAndGivenName(name) ?? [];
  if (surname && given) return [partAt(0, surname), partAt(surname.length, given)];
  const words = [...name.matchAll(PART)].map(({ 0: text, index }) => partAt(index, text));
  const parts = TITLE.test(words[0]?.text ?? '') && words.length > 1 ? words.slice(1) : words;
  const isPlain = parts.length > 0 && parts.length <= MAX_NAME_PARTS && BETWEEN_PARTS.test(name.replace(PART, ''));
  return isPlain ? parts : [partAt(0, name)];
}

export const speaksOfParts = (text: string): boolean => SPEAKS_OF_PARTS.test(text);

/** Such a name has its surname first, and no space. */
export const isEastAsian = (name: string): boolean => EAST_ASIAN.test(name);

/** A whole name, from its parts. */
export const nameOf = (parts: readonly string[]): string => parts.join(parts.every(isEastAsian) ? '' : ' ');

/** The model can take in the words before a name, as in "ring Maria Gonzalez". An answer would give them as part of it. */
export function withoutLead<Name extends Finding>(text: string, name: Name): Name {
  const lead = LEAD.exec(text.slice(name.start, name.end))?.[0];
  return lead?.trim().split(' ').every(isEverydayWord) ? { ...name, start: name.start + lead.length } : name;
}

/** The given name or its initial, and what "GONZALEZ, M." and "Maria Gonzalez" have in common. */
export function abbreviationOf(name: string, parts = partsOf(name)): { given: NamePart; key: string } | undefined {
  const [first, second] = parts;
  const last = parts.at(-1);
  if (!first || !second || !last) return undefined;
  const comma = name.indexOf(',');
  const afterComma = comma < 0 ? undefined : parts.findIndex(({ start }) => start > comma);
  const [given, surname] = afterComma
    ? [parts[afterComma], parts[afterComma - 1]]
    : isInitial(last.text)
      ? [second, first]
      : [first, last];
  if (!given || !surname || isInitial(surname.text)) return undefined;
  return { given, key: identityOf('PERSON', `${given.text.charAt(0)}. ${surname.text}`) };
}

/** The surname or its initial, and what "Maria G." and "Maria Gonzalez" have in common. */
export function shortFormOf(name: string, parts = partsOf(name)): { surname: NamePart; key: string } | undefined {
  const [first, surname] = [parts[0], parts.at(-1)];
  if (!first || !surname || first === surname || name.includes(',') || isInitial(first.text)) return undefined;
  return { surname, key: identityOf('PERSON', `${first.text} ${surname.text.charAt(0)}.`) };
}
