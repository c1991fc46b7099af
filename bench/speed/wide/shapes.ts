import { randomBytes } from 'node:crypto';
import type { Conversation, Part } from '../../../e2e/vendors/index.ts';
import { readLines, TRACES } from '../../support/json-lines.ts';
import { history, joinedRuns, question, signed, text, toolNamed } from '../conversations.ts';
import { options } from '../options.ts';
import { below, chinese } from '../words.ts';

export interface InputShape {
  conversation(scale: number): Conversation;
  /** The pieces of text in the answer. */
  deltas?(scale: number): number;
  /** Streaming adds the same work to any request, so it is timed only where it could show. */
  streams?: boolean;
}

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const oneTurn = (parts: Part[]): Conversation => ({ turns: [{ role: 'user', parts: [...parts, signed('Sum up.')] }] });
const image = (): Part => ({ type: 'image', mediaType: 'image/png', base64: randomBytes(75_000).toString('base64') });

/** The last runs of each set in turn, which leaves the first ones for profiling. */
function lastRuns(scale: number): Conversation {
  const sets = TRACES.map((name) => readLines(options.data, `traces/${name}`));
  return joinedRuns(times(scale, (index) => sets[index % sets.length]?.pop() ?? ''));
}

/** Each grows in one direction. */
export const SHAPES = {
  small: { conversation: (scale) => question(1000 * scale), streams: true },
  text: { conversation: (scale) => history(40, 200_000 * scale) },
  turns: { conversation: (scale) => history(40 * scale, 20_000 * scale), streams: true },
  recorded: { conversation: lastRuns, streams: true },
  // OpenAI takes at most 128.
  tools: { conversation: (scale) => ({ ...question(400), tools: times(12 * scale, (n) => toolNamed(`tool_${n}`)) }) },
  parts: { conversation: (scale) => oneTurn(times(500 * scale, () => text(`item ${below(999_999)}`))) },
  images: { conversation: (scale) => oneTurn(times(2 * scale, image)) },
  chinese: { conversation: (scale) => history(40, 200_000 * scale, chinese) },
  answer: { conversation: () => question(400), deltas: (scale) => 200 * scale, streams: true },
} satisfies Record<string, InputShape>;
