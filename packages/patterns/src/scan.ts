// Every repetition in this package's expressions is bounded, or is one plain character class.
// That keeps each of them linear and off V8's backtracking stack.

/** Builds an expression from a raw template. Line breaks, with the indentation after them, are only layout. */
export function pattern(flags: string) {
  return (template: TemplateStringsArray, ...parts: string[]): RegExp =>
    new RegExp(String.raw(template, ...parts).replace(/\n */g, ''), flags);
}

export const list = (words: string): string[] => words.trim().split(/\s+/);

/** Each of `heads`, followed by each of `tails`; `_` stands for no tail. */
export const joined = (heads: string, tails: string): string[] =>
  list(heads).flatMap((head) => list(tails).map((tail) => head + tail));

/** Alternatives from a list separated by white space. */
export function anyOf(words: string): string {
  return `(?:${list(words).join('|')})`;
}

/** V8 ignores a group's own flags once a process has compiled many expressions, so none of ours has any. */
export const inEitherCase = (source: string): string =>
  source.replace(/\\.|\[[^\]]*\]|[a-z]/g, (atom) =>
    atom.length === 1 ? `[${atom}${atom.toUpperCase()}]` : atom.replace('a-z', 'a-zA-Z'),
  );

/** Like `matchAll` without its copy of the expression. `visit` may move `lastIndex` on. */
export function eachMatch(global: RegExp, text: string, visit: (match: RegExpExecArray) => void): void {
  global.lastIndex = 0;
  for (let match = global.exec(text); match; match = global.exec(text)) visit(match);
}

export function matchAt(sticky: RegExp, text: string, offset: number): RegExpExecArray | null {
  sticky.lastIndex = offset;
  return sticky.exec(text);
}

/** With a lookbehind, this reads the context before an offset without copying it. */
export function testAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

export function digitsOf(value: string): string {
  return value.replace(/\D/g, '');
}

/** Scripts that put no space around a name. Hangul does, but attaches its particles. */
export const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff`;

/** Letters of the other scripts, by block: `\p{L}` needs the `u` flag, which is several times slower. */
export const LETTER = String.raw`A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u05ff\u0620-\u0dff\u10a0-\u10ff\u1200-\u135f\u1e00-\u1fff`;
