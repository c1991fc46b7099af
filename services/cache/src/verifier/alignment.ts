import { SYNONYMS } from './english.ts';
import { asksFor } from './mood.ts';
import { bearsMeaning, isSameWord, type Reading, shares, type Word } from './reading.ts';

const NEAR_COPY_SHARE = 0.88;
const BRIEF_WORDS = 12;

/** The places of one word in two texts. */
export type Link = readonly [a: number, b: number];

/**
 * Two questions side by side. Each `[x, y]` holds one thing for each of them. Most pairs fail an early rule, so what
 * takes time is worked out only when it is asked for.
 */
export class Alignment {
  readonly readings: [Reading, Reading];
  #links: Link[] | undefined;
  #missing: [Word[], Word[]] | undefined;
  #tight: boolean | undefined;
  #exchanged: [Word, Word][] | undefined;

  constructor(a: Reading, b: Reading) {
    this.readings = [a, b];
  }

  /** The same words, in the first text's order. */
  get links(): Link[] {
    this.#links ??= tile(this.readings[0].words, this.readings[1].words);
    return this.#links;
  }

  /** Words that the other text has nowhere. */
  get missing(): [Word[], Word[]] {
    const [a, b] = this.readings;
    this.#missing ??= [absent(a, b), absent(b, a)];
    return this.#missing;
  }

  /** Whether at most two words of meaning differ. What little changes in such a pair was changed on purpose. */
  get close(): boolean {
    return this.missing.flat().filter(bearsMeaning).length <= 2;
  }

  /** Whether it is a question or a short statement, where small words count for more than in a long one. */
  get brief(): boolean {
    return asksFor(this.readings[0]) !== '' || this.readings[0].words.length <= BRIEF_WORDS;
  }

  /** Whether it is brief and, synonyms aside, close. Then the small words too were changed on purpose. */
  get tight(): boolean {
    const [a, b] = this.missing;
    this.#tight ??= this.brief && unexplained(a, b) + unexplained(b, a) <= 2;
    return this.#tight;
  }

  /** Whether nearly every word is in both, so that one text is the other edited rather than reworded. */
  get nearCopy(): boolean {
    return 2 * this.links.length > NEAR_COPY_SHARE * (this.readings[0].words.length + this.readings[1].words.length);
  }

  /** Different words that stand between the same neighbours. */
  get exchanged(): [Word, Word][] {
    this.#exchanged ??= exchanges(...this.readings, this.links);
    return this.#exchanged;
  }
}

const absent = (from: Reading, other: Reading) =>
  from.words.filter((word) => !other.words.some((one) => isSameWord(word, one)));

const unexplained = (own: Word[], other: Word[]) =>
  own.filter((word) => bearsMeaning(word) && !other.some((one) => areSynonyms(word, one))).length;

/** Links the longest common runs first, so that a repeated word goes with its own phrase. */
function tile(a: Word[], b: Word[]): Link[] {
  const runs: { i: number; j: number; length: number }[] = [];
  let below = new Uint16Array(b.length + 1);
  for (let i = a.length - 1; i >= 0; i--) {
    const row = new Uint16Array(b.length + 1);
    for (const [j, word] of b.entries()) {
      if (!isSameWord(a[i] as Word, word)) continue;
      row[j] = 1 + (below[j + 1] as number);
      runs.push({ i, j, length: row[j] as number });
    }
    below = row;
  }
  runs.sort((x, y) => y.length - x.length || Math.abs(x.i - x.j) - Math.abs(y.i - y.j));
  const links = new Map<number, number>();
  const taken = new Set<number>();
  for (const { i, j, length } of runs) {
    for (let step = 0; step < length && !links.has(i + step) && !taken.has(j + step); step++) {
      links.set(i + step, j + step);
      taken.add(j + step);
    }
  }
  return [...links].sort(([x], [y]) => x - y);
}

function exchanges(a: Reading, b: Reading, links: Link[]): [Word, Word][] {
  const anchors: Link[] = [[-1, -1], ...links, [a.words.length, b.words.length]];
  return anchors.slice(1).flatMap(([endA, endB], at): [Word, Word][] => {
    const [startA, startB] = anchors[at] as Link;
    const gaps = [a.words.slice(startA + 1, endA), b.words.slice(startB + 1, Math.max(0, endB))];
    const [x, y] = gaps.map((gap) => (gap.length === 1 ? gap : gap.filter(bearsMeaning)));
    return x?.length === 1 && y?.length === 1 ? [[x[0] as Word, y[0] as Word]] : [];
  });
}

export function areListedSynonyms(a: Word, b: Word): boolean {
  return SYNONYMS.some((group) => shares(a.lemmas, group) && shares(b.lemmas, group));
}

export const areSynonyms = (a: Word, b: Word): boolean => shares(a.senses, b.senses) || areListedSynonyms(a, b);

/** As "convert" is to "conversion". */
export const areDerived = (a: Word, b: Word): boolean => shares(a.derived, b.lemmas) || shares(b.derived, a.lemmas);

export const areNested = (a: Word, b: Word): boolean => shares(a.broader, b.senses) || shares(b.broader, a.senses);

/** As "boil" is to "fry". */
export const areSiblings = (a: Word, b: Word): boolean => shares(a.broader, b.broader);
