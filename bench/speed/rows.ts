import { SKILLS } from '@ace/config';
import { openai } from '../../e2e/doors/chat.ts';
import type { Conversation } from '../../e2e/vendors/index.ts';
import { type Skills, TWO_SKILLS } from './ace.ts';
import { agentRuns, history, question } from './conversations.ts';
import type { GatewayName } from './gateways.ts';
import { encode } from './load.ts';
import { options } from './options.ts';

export type Figure = 'cpu' | 'p50' | 'firstByte';

/** A figure of ACE's may be at most `limit`, or with `of` at most `limit` times that gateway's. */
interface Target {
  gateways: GatewayName[];
  figure: Figure;
  limit: number;
  of?: GatewayName;
}

/** Bodies without end, or the list that every gateway gets in one round. */
export type Traffic = (() => Buffer) | Buffer[];

export interface Row {
  title: string;
  skills: Skills;
  /** The skills that must change a request. The others need only run. */
  acting?: string[];
  without?: GatewayName[];
  /** Gives the traffic of the warm-up, and then of each round. */
  prepare(): (warmUp: boolean) => Traffic;
  /** More warm-up, for traffic that is too scarce to warm the JIT by itself. */
  primer?: () => Buffer;
  vendor?: { delayMs?: number; paceMs?: number };
  /** The light load at which latency is taken. */
  latency: { callers: number; ms?: number };
  /** The load at which CPU and throughput are taken. Without one, they come from the light load. */
  busy?: { callers: number; ms: number };
  targets: Target[];
}

const BOTH: GatewayName[] = ['ace', 'fleet'];
const ONE_CALLER = { callers: 1, ms: 500 };

const questions = (stream: boolean) => () => () => () => encode(openai.request(question(1000), { stream }).body);

function repeated(conversation: Conversation, stream = false): () => Buffer {
  const body = encode(openai.request(conversation, { stream }).body);
  return () => body;
}

const always = (traffic: Traffic) => () => traffic;
const longHistory = () => always(repeated(history(40, 200_000)));

function agentTurns(): (warmUp: boolean) => Traffic {
  const deal = agentRuns(options.data);
  return (warmUp) => deal(warmUp ? 10 : 3).map((request) => encode({ model: openai.model, ...request }));
}

const twiceAsFast = (['portkey', 'litellm'] as const).map(
  (of): Target => ({ gateways: BOTH, figure: 'cpu', limit: 0.5, of }),
);

const STREAM: Omit<Row, 'prepare'> = {
  title: '200 chunks, 2 ms apart; ACE counts usage and restores placeholders',
  skills: { pii_ner: { mode: 'prod' } },
  acting: ['pii_ner'],
  without: ['presidio'],
  vendor: { paceMs: 2 },
  latency: { callers: 8, ms: 1000 },
  busy: { callers: 24, ms: 1500 },
  targets: [
    { gateways: BOTH, figure: 'cpu', limit: 1.2, of: 'floor' },
    { gateways: BOTH, figure: 'firstByte', limit: 1 },
  ],
};

export const ROWS = {
  small: {
    title: '1 KB, no skill',
    skills: {},
    without: ['presidio'],
    prepare: questions(false),
    latency: ONE_CALLER,
    busy: { callers: 32, ms: 1500 },
    targets: [{ gateways: BOTH, figure: 'cpu', limit: 2, of: 'floor' }],
  },
  large: {
    title: '200 KB, 40 turns, no skill',
    skills: {},
    without: ['presidio'],
    prepare: longHistory,
    latency: ONE_CALLER,
    busy: { callers: 8, ms: 800 },
    targets: [{ gateways: BOTH, figure: 'cpu', limit: 1, of: 'floor' }],
  },
  seen: {
    title: '200 KB, 40 turns already seen; ACE redacts and compacts',
    skills: TWO_SKILLS,
    acting: Object.keys(TWO_SKILLS),
    without: ['presidio'],
    prepare: longHistory,
    latency: ONE_CALLER,
    busy: { callers: 8, ms: 800 },
    targets: [
      { gateways: ['ace'], figure: 'cpu', limit: 2, of: 'floor' },
      { gateways: ['fleet'], figure: 'cpu', limit: 3, of: 'floor' },
      ...twiceAsFast,
    ],
  },
  agent: {
    title: 'recorded agent runs, turn by turn, none sent twice; ACE redacts and compacts',
    skills: TWO_SKILLS,
    acting: Object.keys(TWO_SKILLS),
    prepare: agentTurns,
    primer: () => encode(openai.request(history(8, 2000)).body),
    latency: { callers: 1 },
    targets: [
      { gateways: ['fleet'], figure: 'p50', limit: 0.5, of: 'litellm' },
      { gateways: ['fleet'], figure: 'p50', limit: 0.1, of: 'presidio' },
    ],
  },
  stream: {
    ...STREAM,
    title: `${STREAM.title}; the prompt already seen`,
    prepare: () => always(repeated(question(1000), true)),
  },
  'stream-new': { ...STREAM, title: `${STREAM.title}; a new prompt each time`, prepare: questions(true) },
  shadow: {
    title: '1 KB, every skill in shadow, the vendor answering in 100 ms',
    skills: {
      ...Object.fromEntries(SKILLS.map((skill) => [skill, { mode: 'shadow' } as const])),
      llm_router: { mode: 'shadow', allowlist: [openai.model, 'gpt-5-mini'] },
    },
    without: ['portkey', 'litellm', 'presidio'],
    prepare: questions(false),
    primer: repeated(question(1000)),
    vendor: { delayMs: 100 },
    latency: { callers: 1, ms: 2500 },
    targets: [{ gateways: BOTH, figure: 'p50', limit: 1 }],
  },
} satisfies Record<string, Row>;
