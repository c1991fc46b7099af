import { JsonError, type JsonNode, scanJson } from '@ace/json';
import { InvalidRequestError } from '../invalid-request.ts';
import type { Block, FilePlace, InlineFile, Parameter, Span, ToolCall, Turn, TurnSummary } from '../view.ts';
import { CallNames } from './call-names.ts';
import type { Speaker } from './spans.ts';

/** Claude refuses a request with more. */
export const MAX_BREAKPOINTS = 4;

/** Each costs an object, so a body of nothing but tiny strings must not multiply its size in memory. */
const MAX_PIECES = 500_000;

/** Spells one text block of a content list. */
export type TextBlock = (text: string, part: Span['part']) => object;

/** Where a block sits in its content list. `textBlock` is absent in a list that cannot hold text. */
export interface Slot {
  readonly node: JsonNode;
  readonly textBlock: TextBlock | undefined;
}

export interface PlacedBlock extends Block {
  readonly slot: Slot | undefined;
  readonly part: Span['part'];
}

export class PlacedTurn implements Turn {
  role: Turn['role'];
  readonly spans: Span[] = [];
  readonly blocks: PlacedBlock[] = [];
  readonly calls: ToolCall[] = [];
  readonly results: ToolCall[] = [];
  readonly node: JsonNode;
  /** The outermost content value: a list, a lone block, or a string that stands for one text block. */
  content: Slot | undefined;
  /** The last prompt-cache breakpoint in it. */
  marker: JsonNode | undefined;
  summary: TurnSummary | undefined;

  constructor(node: JsonNode, role: Turn['role']) {
    this.node = node;
    this.role = role;
  }

  get end(): number {
    return this.node.end;
  }

  get size(): number {
    let size = 0;
    for (const span of this.spans) size += span.size;
    return size;
  }
}

/** What a reader knows about its place in the request. */
export interface ReaderScope extends Speaker {
  readonly draft: Draft;
  readonly spans: Span[];
  /** Absent in the system prompt and the extras. */
  readonly turn: PlacedTurn | undefined;
  readonly slot: Slot | undefined;
  /** Set where even message text is beside the conversation. */
  readonly aside: boolean;
}

export function scanRequest(bytes: Buffer, name: string): JsonNode {
  try {
    const root = scanJson(bytes);
    if (root.kind !== 'object') throw new InvalidRequestError(`${name} must be a JSON object`);
    root.tape.leavePool();
    return root;
  } catch (error) {
    if (error instanceof JsonError) throw new InvalidRequestError(`${name} is not acceptable JSON: ${error.message}`);
    throw error;
  }
}

/** Everything that readers find in one request. */
export class Draft {
  readonly system: Span[] = [];
  readonly turns: (Turn & Pick<PlacedTurn, 'marker'>)[] = [];
  readonly extras: Span[] = [];
  readonly parameters = new Map<Parameter, JsonNode>();
  readonly heldState: string[] = [];
  readonly modelNodes: JsonNode[] = [];
  readonly toolLists: JsonNode[] = [];
  readonly definitions: JsonNode[] = [];
  files: Map<FilePlace, InlineFile[]> | undefined;
  fileIds: Set<string> | undefined;
  toolBytes = 0;
  hasConversation = false;
  threaded = false;
  packedIds = 0;
  longestTtlSeconds = 0;
  /** The system prompt and the tools are turn -1. */
  readonly breakpoints: { turn: number; ttlSeconds: number | undefined; node: JsonNode }[] = [];
  /** JSON documents carried in strings of this one, outermost first. */
  readonly nested: { holder: JsonNode; root: JsonNode; encoding: 'utf8' | 'base64' }[] = [];
  pieces = 0;
  #filesNamed = 0;
  readonly tape: JsonNode['tape'];
  /** By turn, from an earlier request that began with the same bytes. */
  readonly summaries: readonly (TurnSummary | undefined)[];
  readonly callNames: CallNames;

  constructor(tape: JsonNode['tape'], summaries: Draft['summaries'], callNames = new CallNames()) {
    this.tape = tape;
    this.summaries = summaries;
    this.callNames = callNames;
  }

  /** Grows with all that a turn without blocks can leave here, or need from far back. Such a turn cannot be skipped. */
  get notes(): number {
    const lists = this.heldState.length + this.definitions.length + this.breakpoints.length + this.nested.length;
    return (
      lists +
      this.extras.length +
      this.system.length +
      this.parameters.size +
      this.#filesNamed +
      this.packedIds +
      this.callNames.farLookups
    );
  }

  scope(part: Span['part'], spans: Span[], turn?: PlacedTurn): ReaderScope {
    return { draft: this, part, call: undefined, spans, turn, slot: undefined, aside: spans === this.extras };
  }

  openTurn(node: JsonNode, role: Turn['role']): ReaderScope {
    this.count();
    const turn = new PlacedTurn(node, role);
    this.turns.push(turn);
    return this.scope(role === 'tool' ? 'tool_result' : role, turn.spans, turn);
  }

  markBreakpoint(turn: number, ttlSeconds: number | undefined, node: JsonNode): void {
    this.count();
    this.longestTtlSeconds = Math.max(this.longestTtlSeconds, ttlSeconds ?? 0);
    this.breakpoints.push({ turn, ttlSeconds, node });
  }

  get takesBreakpoint(): boolean {
    return this.breakpoints.length > 0 && this.breakpoints.length < MAX_BREAKPOINTS;
  }

  nameFile(id: string | undefined): void {
    if (!id) return;
    this.count();
    this.#filesNamed++;
    this.fileIds ??= new Set();
    this.fileIds.add(id);
  }

  count(pieces = 1): void {
    this.pieces += pieces;
    if (this.pieces > MAX_PIECES) {
      throw new InvalidRequestError(`The request holds more than ${MAX_PIECES} separate texts, blocks and turns`);
    }
  }
}
