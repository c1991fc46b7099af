import type { Embedding } from '@ace/vectors';
import { Alignment } from './alignment.ts';
import { loadClassifier, marginOf } from './classifier.ts';
import { featuresOf } from './features.ts';
import { loadLexicon } from './lexicon.ts';
import type { Reading } from './reading.ts';
import { objectionTo } from './rules.ts';
import { withoutTypos } from './spelling.ts';

export { answersAgree } from './answers.ts';
export { type Reading, read } from './reading.ts';

/** No candidate below this cosine is looked at. */
export const MIN_SIMILARITY = 0.55;

export interface Verdict {
  /** Undefined when one answer serves both questions. */
  objection: string | undefined;
  /** The classifier's, where the rules had no objection. */
  margin?: number;
  similarity?: number;
}

/** `embed` must give token vectors. It is called only once the rules have passed. */
export async function verify(
  asked: Reading,
  stored: Reading,
  embed: (reading: Reading) => Promise<Embedding | undefined>,
): Promise<Verdict> {
  const pair = new Alignment(withoutTypos(asked, stored), withoutTypos(stored, asked));
  const objection = objectionTo(pair);
  if (objection) return { objection };
  const [a, b] = await Promise.all(pair.readings.map(embed));
  if (!a || !b) return { objection: 'too_long' };
  const features = featuresOf(pair, [a, b]);
  const margin = marginOf(features);
  return { objection: margin >= 0 ? undefined : 'meaning', margin, similarity: features.cosine };
}

/** Reads the model's files, which no request should wait for. */
export function loadVerifier(): void {
  loadLexicon();
  loadClassifier();
}
