// An agent sends its whole conversation again with each request, and most phases need little of an old turn.
import type { JsonNode } from '@ace/json';
import type { ToolCall, Turn, TurnSummary } from '../view.ts';
import { CallNames, NEAR_CALLS } from './call-names.ts';
import { Draft, PlacedTurn } from './draft.ts';
import type { Reader } from './readers.ts';

const NONE: readonly never[] = [];

/** How one format reads the elements of its conversation. */
export interface TurnFormat {
  read: Reader;
  roleOf(message: JsonNode): Turn['role'];
}

interface Summary extends TurnSummary {
  format: TurnFormat;
  start: number;
  role: Turn['role'];
  size: number;
  pieces: number;
  /** The vendor's own too. */
  calls: readonly ToolCall[];
}

/** Reads a turn, or skips it if the draft has the summary of these very bytes. */
export function addTurn(draft: Draft, node: JsonNode, format: TurnFormat): void {
  const known = draft.summaries[draft.turns.length] as Summary | undefined;
  const { calls } = draft.callNames;
  const callsBefore = calls.length;
  if (known?.format === format && known.start === node.start && known.end === node.end && node.tape === draft.tape) {
    draft.count(known.pieces);
    draft.turns.push(new SkippedTurn(node, known, calls));
    for (const call of known.calls) calls.push(call);
    return;
  }
  const [notesBefore, piecesBefore] = [draft.notes, draft.pieces];
  const scope = draft.openTurn(node, format.roleOf(node));
  format.read(node, scope);
  const { turn } = scope;
  if (!turn || turn.blocks.length > 0 || draft.notes !== notesBefore || node.tape !== draft.tape) return;
  const { start, end } = node;
  const own = calls.length > callsBefore ? calls.slice(callsBefore) : NONE;
  const summary: Summary = {
    format,
    start,
    end,
    role: turn.role,
    size: turn.size,
    pieces: draft.pieces - piecesBefore,
    calls: own,
  };
  turn.summary = summary;
}

/** A turn of nothing but text and calls, which is read only if more than its summary is asked for. */
export class SkippedTurn implements Turn {
  readonly node: JsonNode;
  readonly summary: Summary;
  readonly role: Turn['role'];
  readonly blocks = NONE;
  readonly marker = undefined;
  readonly #calls: readonly ToolCall[];
  readonly #callsBefore: number;
  #read: PlacedTurn | undefined;

  /** `calls` are all of the request's, and so far only those of earlier turns. */
  constructor(node: JsonNode, summary: Summary, calls: readonly ToolCall[]) {
    this.node = node;
    this.summary = summary;
    this.role = summary.role;
    this.#calls = calls;
    this.#callsBefore = calls.length;
  }

  get end(): number {
    return this.summary.end;
  }

  get size(): number {
    return this.summary.size;
  }

  get spans() {
    return this.#whole().spans;
  }

  get calls() {
    return this.#whole().calls;
  }

  get results() {
    return this.#whole().results;
  }

  get content() {
    return this.#whole().content;
  }

  #whole(): PlacedTurn {
    if (this.#read) return this.#read;
    const { format } = this.summary;
    const near = this.#calls.slice(Math.max(0, this.#callsBefore - NEAR_CALLS), this.#callsBefore);
    const scope = new Draft(this.node.tape, NONE, new CallNames(near)).openTurn(this.node, format.roleOf(this.node));
    format.read(this.node, scope);
    this.#read = scope.turn as PlacedTurn;
    return this.#read;
  }
}

export type AnyTurn = PlacedTurn | SkippedTurn;

export const isOwnTurn = (turn: Turn): turn is AnyTurn => turn instanceof PlacedTurn || turn instanceof SkippedTurn;
