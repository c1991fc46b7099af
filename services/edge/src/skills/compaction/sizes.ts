import { estimateTokens } from '@ace/tokens';
import { LRUCache } from 'lru-cache';
import type { Page } from '../../ledger/page.ts';
import { TOKENS_PER_MEDIUM } from '../../request/tokens.ts';

const TOKENS_PER_TURN = 4;
/** Much of a thinking block is its signature, which is not billed. */
const THINKING_BYTES_PER_TOKEN = 6;
/** Past this, a page's text is judged by its beginning. */
const SAMPLE_CHARS = 100_000;

/** A `max` would set aside room for every entry at once. */
const textTokens = new LRUCache<string, number>({ maxSize: 100_000, sizeCalculation: () => 1 });

/** What both skills keep in their layers. */
export interface CommonNote {
  /** When the layer was written. */
  at: number;
  /** Tokens that its edits save. */
  saved?: number;
}

/** About how many tokens a page has as the caller sent it. Each text is read once. */
export function receivedTokens(page: Page): number {
  const { key, turn } = page;
  let tokens = textTokens.get(key);
  if (tokens === undefined) {
    tokens = TOKENS_PER_TURN;
    for (const { text } of page.spans) {
      tokens += Math.round(estimateTokens(text.slice(0, SAMPLE_CHARS)) * Math.max(1, text.length / SAMPLE_CHARS));
    }
    textTokens.set(key, tokens);
  }
  for (const { kind, bytes } of turn?.blocks ?? []) {
    tokens += kind === 'thinking' ? Math.round(bytes / THINKING_BYTES_PER_TOKEN) : TOKENS_PER_MEDIUM;
  }
  return tokens;
}

/** The same after `prompt_compaction`. */
export function compactedTokens(page: Page): number {
  return receivedTokens(page) - (page.layer<CommonNote>('prompt_compaction')?.note?.saved ?? 0);
}

export function sum<T>(items: Iterable<T>, size: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += size(item);
  return total;
}
