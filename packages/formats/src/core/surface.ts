import type { JsonNode } from '@ace/json';
import type { AnswerFormat } from './answer/format.ts';
import type { Usage } from './billing/served.ts';
import type { Replay } from './replay/index.ts';
import type { Edit, RequestView, TurnSummary } from './view.ts';

export type { Usage };

export type SurfaceName = 'openai' | 'responses' | 'anthropic' | 'bedrock' | 'gemini';

export interface ParsedRequest {
  readonly view: RequestView;
  /** The body as it was scanned. A lookup has none. */
  readonly root?: JsonNode;
  /** The original bytes with the edits spliced in; with none, the same buffer. */
  splice(edits: readonly Edit[], options?: { requestUsage: boolean }): Buffer;
  /** What a model must be able to do to take this request, by the catalogue's names; `other` for anything unnamed. */
  demands(): Set<string>;
  /** Whether the vendor would end this stream without usage unless `requestUsage` asks for it. */
  readonly omitsStreamUsage: boolean;
  /** Whether the vendor keeps this exchange under its answer's id only because the request asks it to. */
  readonly threaded?: boolean;
}

/** Puts a caller's values back into an answer. Signed thinking never passes through it. */
export interface Restorer {
  /** Starts one text, or one tool call's arguments. `json` text is JSON source. */
  open(format: 'text' | 'json', origin?: TextOrigin): RestoreChannel;
  /** False if a text, or JSON source, surely holds no placeholder. */
  mayRestore(text: string): boolean;
}

export interface TextOrigin {
  /** The tool whose arguments these are. */
  tool?: string | undefined;
  /** Whether the vendor runs that tool itself, and so ran it with the placeholders. */
  ranByVendor?: boolean | undefined;
  /** Text beside the answer proper, such as reasoning. */
  aside?: boolean | undefined;
}

export type OffsetUnit = 'code points' | 'bytes';

export interface RestoreChannel {
  /** Returns what may be sent now; a possible start of a placeholder is held back. */
  push(piece: string): string;
  /** Takes the piece only if it can be sent now as it is, and says whether it did. */
  pass?(piece: string): boolean;
  /** Returns whatever was held back. */
  end(): string;
  /** Where an offset in the vendor's text lies in the restored text. */
  offsetOf?(offset: number, unit: OffsetUnit): number;
}

/** What an answer has told us so far. */
export interface AnswerFacts {
  usage: Usage | undefined;
  /** Characters generated, for an estimate when the answer ends before its usage. */
  outputChars: number;
  /** What `outputChars` was when a text last ended. While it still is, the usage may be all that is to come. */
  restedAt?: number;
  /** Ids by which a later request can refer to this exchange: see `RequestView.heldState`. */
  heldState: string[];
  /** Ids by which a later request can quote one item of this answer. */
  heldItems?: string[];
  /** `open` until a terminal event; `failed` after the vendor's own error frame. */
  state: 'open' | 'complete' | 'failed';
  /** That frame. */
  failure?: { type?: string | undefined; data: Buffer };
}

/** Relays one stream. Frames that need no change leave as the bytes that came. */
export interface StreamRelay {
  /**
   * Takes any cut of the vendor's bytes and returns the whole frames that are ready, possibly none. Throws on broken
   * binary framing or a frame over 32 MiB; `fail` then still ends the stream well.
   */
  push(chunk: Buffer): Buffer;
  /** At the vendor's end of stream: what was held back. Never invents a terminator, and drops a cut-off frame. */
  end(): Buffer;
  /** Held-back text, then the frame that makes this surface's SDK raise. */
  fail(error: DoorError): Buffer;
  readonly facts: AnswerFacts;
}

export interface StreamOptions {
  restorer: Restorer | undefined;
  /** Drops the usage frame that `requestUsage` caused. */
  hideUsage: boolean;
  /** The request's own `threaded`. */
  threaded?: boolean | undefined;
  /** The vendor's, which tells Gemini's two framings apart. */
  contentType: string;
  /** Emits server-sent events whatever the vendor's framing. */
  asSse: boolean;
}

export interface DoorError {
  status: number;
  code: string;
  message: string;
}

/** An answer that ACE makes without a vendor. */
export interface OwnAnswer {
  id: string;
  model: string;
  text: string;
  usage: Usage;
}

export interface Reply {
  headers: Record<string, string>;
  body: Buffer;
}

/** Everything that ACE knows about one wire format. */
export interface Surface {
  readonly name: SurfaceName;
  readonly replay: Replay;
  readonly streams: Pick<AnswerFormat, 'framing' | 'errorEvent'>;
  /**
   * Throws `InvalidRequestError` for a body whose text cannot be found with certainty. `summaries` are those of an
   * earlier body's turns, as far as this one has the same bytes.
   */
  parse(body: Buffer, summaries?: readonly (TurnSummary | undefined)[]): ParsedRequest;
  /** Reads a whole successful answer; the body is the same buffer unless something was restored. */
  readAnswer(body: Buffer, restorer: Restorer | undefined, threaded?: boolean): { body: Buffer; facts: AnswerFacts };
  relayStream(options: StreamOptions): StreamRelay;
  /** A finished answer made by ACE itself, whole or as a well-formed stream. */
  composeAnswer(answer: OwnAnswer, stream: boolean): Reply;
  /** The answer of this surface's token-counting path. */
  composeCount(tokens: number): Reply;
  composeError(error: DoorError): Reply;
}
