import type { RequestView } from '@ace/formats';

const BYTES_PER_TOKEN = 4;
export const TOKENS_PER_MEDIUM = 1500;

export function estimateTokens(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

/** Several phases ask, and each count walks the whole conversation. */
const estimates = new WeakMap<RequestView, number>();

export function estimateInputTokens(view: RequestView): number {
  const known = estimates.get(view);
  if (known !== undefined) return known;
  let bytes = view.toolBytes;
  let media = 0;
  for (const span of view.system) bytes += span.size;
  for (const turn of view.turns) {
    bytes += turn.size;
    for (const block of turn.blocks) if (block.kind !== 'thinking') media++;
  }
  const tokens = estimateTokens(bytes) + media * TOKENS_PER_MEDIUM;
  estimates.set(view, tokens);
  return tokens;
}
