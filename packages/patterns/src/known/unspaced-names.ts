const WHOLE_NAME = /^(?:\p{Script=Han}{3,4}|\p{Script=Hangul}{3})$/u;

/** Most Chinese, Japanese and Korean names are a surname of one or two characters, then a given name of two. */
export function surnameAndGivenName(name: string): [string, string] | undefined {
  if (!WHOLE_NAME.test(name)) return undefined;
  const characters = [...name];
  return [characters.slice(0, -2).join(''), characters.slice(-2).join('')];
}
