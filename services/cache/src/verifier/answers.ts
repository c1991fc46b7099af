// A model words each answer afresh, so two agree unless they are far apart, or differ in a way that can be pointed to.
import { type Reading, read, sharedEnds } from './reading.ts';

const AGREEING_SIMILARITY = 0.85;
const NUMBERING = /^\s{0,8}\d+[.)]\s/gm;
const FIGURE = /\[[A-Z]\w{0,80}\]|\b\d+(?:[.,]\d+)*/g;
const VERDICT = /^\W*(yes|no)\b/i;
/** Two sentences that differ in no more words than this are told apart by those words, which an embedding overlooks. */
const MOST_CHANGED_WORDS = 2;
const MOST_VERIFIED = 4;
const MOST_SENTENCES = 60;

const wordsOf = ({ words }: Reading) => words.map(({ text }) => text);
const sentencesOf = (text: string) => text.split(/(?<=[.!?])\s+|\n+/, MOST_SENTENCES).map(read);

/** `other` may spell a figure out. */
function lacksFigure(own: string, other: string, otherWords: string[]): boolean {
  const known = new Set([...(other.match(FIGURE) ?? []), ...otherWords]);
  return (own.match(FIGURE) ?? []).some((figure) => !known.has(figure));
}

/** As "Shakespeare." is of "It was written by Shakespeare." */
function isShortFormOf(few: string[], all: string[]): boolean {
  const isDenied = all.includes('not') && !few.includes('no');
  return few.length > 0 && few.length <= MOST_CHANGED_WORDS && !isDenied && few.every((word) => all.includes(word));
}

function differInFewWords(a: string[], b: string[]): boolean {
  const [start, end] = sharedEnds(a, b);
  const changed = Math.max(a.length, b.length) - start - end;
  return changed > 0 && changed <= MOST_CHANGED_WORDS && start + end >= changed;
}

/** A sentence that both answers have is no twin of another, as the items of a list might be. */
function twinsOf(a: string, b: string): [Reading, Reading][] {
  const ownTo = (own: string, other: string) => sentencesOf(own).filter(({ text }) => !other.includes(text));
  const theirs = ownTo(b, a);
  return ownTo(a, b).flatMap((sentence) => {
    const twin = theirs.find((other) => differInFewWords(wordsOf(sentence), wordsOf(other)));
    return twin ? [[sentence, twin]] : [];
  });
}

export async function answersAgree(
  answers: [string, string],
  similarity: number,
  meanTheSame: (pair: [Reading, Reading]) => Promise<boolean>,
): Promise<boolean> {
  const [a = '', b = ''] = answers.map((text) => text.replace(NUMBERING, ''));
  const [wordsOfA, wordsOfB] = [wordsOf(read(a)), wordsOf(read(b))];
  if (lacksFigure(a, b, wordsOfB) || lacksFigure(b, a, wordsOfA)) return false;
  if (VERDICT.exec(a)?.[1]?.toLowerCase() !== VERDICT.exec(b)?.[1]?.toLowerCase()) return false;
  if (isShortFormOf(wordsOfA, wordsOfB) || isShortFormOf(wordsOfB, wordsOfA)) return true;
  if (similarity < AGREEING_SIMILARITY) return false;
  for (const twins of twinsOf(a, b).slice(0, MOST_VERIFIED)) if (!(await meanTheSame(twins))) return false;
  return true;
}
