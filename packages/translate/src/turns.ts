import { hash } from 'node:crypto';
import type { JsonNode } from '@ace/json';
import { unpackId } from './carried.ts';
import { refuse } from './errors.ts';
import { stringOf } from './json.ts';
import { isBlank } from './literal.ts';
import { type Call, joinText, type Part, type Prompt, type Turn, text } from './prompt.ts';

/** What every vendor takes as the id of a call. */
export const PORTABLE_ID = /^[\w-]{1,40}$/;

export function shortDigest(value: string): string {
  return hash('sha256', value).slice(0, 24);
}

/** Pairs results with calls. An id that is not portable, or repeats, is replaced by one that later turns cannot change. */
export class Calls {
  private readonly byCallerId = new Map<string, Call>();
  private readonly used = new Set<string>();

  make(idNode: JsonNode, name: string, args: string): Call {
    const given = stringOf(idNode);
    const { id: own, carried } = unpackId(given);
    const id = PORTABLE_ID.test(own) && !this.used.has(own) ? own : `call_${shortDigest(`${this.used.size}/${own}`)}`;
    const call: Call = { type: 'call', id, name, args, carried };
    this.used.add(id);
    this.byCallerId.set(given, call);
    return call;
  }

  answered(idNode: JsonNode): Call {
    return this.byCallerId.get(stringOf(idNode)) ?? refuse(idNode, 'no earlier tool call has this id');
  }
}

export function isSpoken(part: Part): boolean {
  return part.type !== 'text' || !isBlank(part.text);
}

/** A later system turn is said by the user in its place. Moving it to the top would void the cache. */
export function asUserTurn(turn: Turn): Turn {
  if (turn.role !== 'system') return turn;
  const words = joinText(turn.parts);
  const parts = words.trim() ? [text(`<system>\n${words}\n</system>`, turn.parts.at(-1)?.cache)] : [];
  return { role: 'user', parts };
}

/** Joins neighbours of one role, and leaves out turns that hold nothing. */
export function merged(turns: readonly Turn[]): Turn[] {
  const result: Turn[] = [];
  for (const { role, parts } of turns) {
    const last = result.at(-1);
    if (last?.role === role) for (const part of parts) last.parts.push(part);
    else if (parts.length > 0) result.push({ role, parts: [...parts] });
  }
  return result;
}

const isResult = (part: Part) => part.type === 'result';

/** For targets whose turns alternate from a user's, hold no blank text, and open with their tool results. */
export function alternating(prompt: Prompt): Prompt {
  const spoken = prompt.turns.map(asUserTurn).map(({ role, parts }) => ({ role, parts: parts.filter(isSpoken) }));
  const turns = merged(spoken);
  if (turns[0]?.role !== 'user') turns.unshift({ role: 'user', parts: [text('.')] });
  // An empty message from the user must not turn the answer before it into a prefill.
  if (turns.at(-1)?.role !== 'user' && prompt.turns.at(-1)?.role !== 'assistant') {
    turns.push({ role: 'user', parts: [text('.')] });
  }
  for (const { parts } of turns) {
    if (parts.length > 1 && parts.some(isResult)) parts.sort((a, b) => Number(isResult(b)) - Number(isResult(a)));
  }
  return { ...prompt, system: prompt.system.filter(isSpoken), turns };
}
