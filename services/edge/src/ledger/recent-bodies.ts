import { crc32 } from 'node:zlib';
import type { ParsedRequest, Surface, TurnSummary } from '@ace/formats';
import { EarlierDocument } from '@ace/json';
import { LRUCache } from 'lru-cache';
import type { Chain, KnownChain } from './chain.ts';

const KEPT_BYTES = 32 * 2 ** 20;
/** A larger body would push out too many others, and is scanned on another thread. */
const LARGEST_BYTES = 2 * 2 ** 20;
const BLOCK_BYTES = 8192;
const SAMPLE_BYTES = 16;
/** What an entry costs for each turn: its key, its place and its summary. */
const TURN_BYTES = 300;
/** Conversations whose samples are alike, as those made from one template can be. */
const MOST_ALIKE = 64;
/** Clients move their cache markers among the last turns, so those may differ next time. */
const UNSETTLED_TURNS = 4;

interface Entry {
  tenant: string;
  surface: Surface;
  document: EarlierDocument;
  chain: Chain;
  turnEnds: number[];
  summaries: (TurnSummary | undefined)[];
}

/** A request that was parsed with whatever help an earlier one could give. */
export interface Resumed {
  request: ParsedRequest;
  known?: KnownChain | undefined;
  /** Offers this request to the next one of its conversation. */
  keep?: (chain: Chain) => void;
}

/**
 * The last body of each running conversation. An agent sends it all again with one more turn, and what has not changed
 * need not be scanned, read or digested again. Samples only find candidates, whose bytes are then compared, so losing an
 * entry changes nothing but the time.
 */
export class RecentBodies {
  /** By the sample of the body up to its unsettled turns, in whole blocks. The newest comes last. */
  readonly #entries = new LRUCache<number, Entry[]>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (alike) =>
      alike.reduce((sum, { document, turnEnds }) => sum + document.memoryBytes + turnEnds.length * TURN_BYTES, 0),
  });

  parse(tenant: string, surface: Surface, body: Buffer): Resumed {
    if (body.length < BLOCK_BYTES || body.length > LARGEST_BYTES) return { request: surface.parse(body) };
    const samples = samplesOf(tenant, body);
    const earlier = this.#take(tenant, surface, body, samples);
    const sharedBytes = earlier?.document.resume(body) ?? 0;
    const alikeTurns = (earlier?.turnEnds.findLastIndex((end) => end <= sharedBytes) ?? -1) + 1;
    const request = surface.parse(body, earlier?.summaries.slice(0, alikeTurns));
    const { turns } = request.view;
    const turnEnds = turns.map(({ end }) => end);
    const sharedTurns =
      turnEnds.findLastIndex((end, turn) => end <= sharedBytes && end === earlier?.turnEnds[turn]) + 1;
    let document: EarlierDocument | undefined = earlier?.document;
    const keep = (chain: Chain) => {
      const key = samples[Math.floor((turnEnds.at(-1 - UNSETTLED_TURNS) ?? 0) / BLOCK_BYTES) - 1];
      if (key === undefined || !request.root) return;
      const summaries = turns.map(({ summary }) => summary);
      const entry = { tenant, surface, document: document ?? new EarlierDocument(), chain, turnEnds, summaries };
      document = undefined;
      entry.document.follow(request.root, turnEnds.at(-1) ?? 0);
      const most = Math.min(MOST_ALIKE, Math.floor(KEPT_BYTES / 2 / entry.document.memoryBytes));
      this.#entries.set(key, [...(this.#entries.peek(key) ?? []), entry].slice(-most));
    };
    return { request, known: earlier && { chain: earlier.chain, turns: sharedTurns }, keep };
  }

  /** An entry is overwritten in place, so it belongs to one request until that puts it back. */
  #take(tenant: string, surface: Surface, body: Buffer, samples: number[]): Entry | undefined {
    for (let blocks = samples.length; blocks > 0; blocks--) {
      const key = samples[blocks - 1] as number;
      const alike = this.#entries.peek(key) ?? [];
      const entry = alike.findLast(
        (each) =>
          each.tenant === tenant && each.surface === surface && each.document.opensLike(body, blocks * BLOCK_BYTES),
      );
      if (!entry) continue;
      if (alike.length > 1) this.#entries.set(key, alike.toSpliced(alike.indexOf(entry), 1));
      else this.#entries.delete(key);
      return entry;
    }
    return undefined;
  }
}

/** For each whole block, a hash of the last bytes of it and of those before. Hashing all would take ten times as long as comparing. */
function samplesOf(tenant: string, body: Buffer): number[] {
  const samples: number[] = [];
  let sample = crc32(tenant);
  for (let end = BLOCK_BYTES; end <= body.length; end += BLOCK_BYTES) {
    for (let at = end - SAMPLE_BYTES; at < end; at++) sample = (Math.imul(sample, 31) + (body[at] as number)) | 0;
    samples.push(sample);
  }
  return samples;
}
