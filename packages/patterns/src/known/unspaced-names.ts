const WHOLE_NAME = /^(?:\p{Script=Han}{3,5}|\p{Script=Hangul}{3})$/u;
const DICTIONARY = new Intl.Segmenter('ja', { granularity: 'word' });

const firstWordOf = (text: string) => DICTIONARY.segment(text).containing(0)?.segment ?? '';

/**
 * Chinese, Japanese and Korean names have the surname first, and no space. The given name has two characters, unless
 * the dictionary knows a surname that leaves another number.
 */
export function surnameAndGivenName(name: string): [string, string] | undefined {
  if (!WHOLE_NAME.test(name)) return undefined;
  const [characters, known] = [[...name], firstWordOf(name)];
  const rest = characters.length - [...known].length;
  // A surname or a given name alone, such as 佐々木. The dictionary has no Korean.
  if (rest === 0 && /^\p{Script=Han}{3}$/u.test(name)) return undefined;
  const givenLength = rest === 1 || (rest === 3 && characters.length === 5) ? rest : 2;
  return [characters.slice(0, -givenLength).join(''), characters.slice(-givenLength).join('')];
}

/** The parts that are not also words, as 文明 is. */
export const distinctivePartsOf = (name: string): string[] =>
  surnameAndGivenName(name)?.filter((part) => firstWordOf(part) !== part) ?? [];
