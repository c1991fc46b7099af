import type { WorkerPool } from '@ace/runtime';

/** `[start, end)` in UTF-16 units. */
export interface Entity {
  start: number;
  end: number;
  label: string;
  famous?: boolean;
}

/** Gives each text's entities, sorted and apart. */
export type ModelPool = WorkerPool<string[], Entity[][]>;

export const TOKENS_OF_PADDING = 4;

const LONGEST_RUN = 16;
const [SPACE, ALONE, LETTER, DIGIT] = [0, 1, 2, 3];
/** Scripts without spaces are read one character at a time. */
const KINDS: [RegExp, number][] = [
  [/\s/, SPACE],
  [/[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]/, ALONE],
  [/\p{L}/u, LETTER],
  [/\p{N}/u, DIGIT],
];
/** By UTF-16 unit, filled as each is met. A pattern for whole tokens would take ten times as long. */
const kinds = new Int8Array(2 ** 16).fill(-1);

function kindOf(unit: number): number {
  if (kinds[unit] === -1) kinds[unit] = KINDS.find(([test]) => test.test(String.fromCharCode(unit)))?.[1] ?? ALONE;
  return kinds[unit] as number;
}

/** About the model's token count. Length alone would misjudge punctuation, which costs five times what prose does. */
export function unitsOf(text: string): number {
  let units = TOKENS_OF_PADDING;
  for (let at = 0, before = SPACE, run = 0; at < text.length; at++) {
    const kind = kindOf(text.charCodeAt(at));
    run = kind === before && kind !== ALONE ? (run + 1) % LONGEST_RUN : 0;
    if (run === 0 && kind !== SPACE) units++;
    before = kind;
  }
  return units;
}
