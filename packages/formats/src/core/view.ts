import type { TextEdit } from '@ace/json';
import type { Asked } from './billing/asked.ts';

/** One piece of text in a request. Skills read spans and never the vendor's JSON. */
export interface Span {
  /** Whose words these are. A user turn can hold `tool_result` spans. */
  readonly part: 'system' | 'user' | 'assistant' | 'tool_call' | 'tool_result';
  /**
   * `text`: any string will do. `json`: tool arguments or a structured result, which must stay JSON; its text is the
   * JSON source, whether the surface nests it or wraps it in a string. `identifier`: the vendor limits its characters.
   * `link`: a media URL that the vendor fetches.
   */
  readonly format: 'text' | 'json' | 'identifier' | 'link';
  /** False for text beside the message proper (titles, citations, metadata, unknown fields): redacted, never compacted. */
  readonly primary: boolean;
  /** Set where the vendor reads the text only while it is unchanged, and it can hold nothing personal. */
  readonly verbatim?: boolean;
  /** For a value that a schema offers: the member that may have it. */
  readonly optionOf?: { name: string; description: string } | undefined;
  /** The tool call that this span belongs to or answers. */
  readonly call: ToolCall | undefined;
  /** Decoded on first use. */
  readonly text: string;
  /** The bytes as they arrived, so that seen text is hashed without being decoded. */
  readonly raw: Uint8Array;
  /** The length of `raw`, without making it. */
  readonly size: number;
}

export interface ToolCall {
  /** Empty where the surface pairs calls by position. */
  readonly id: string;
  readonly name: string;
}

/** Content that is not text. */
export interface Block {
  /** `thinking` is signed or encrypted by the vendor, and valid only after the history that produced it. */
  readonly kind: 'image' | 'file' | 'thinking';
  readonly bytes: number;
  /** It is one of the request's `files`, and not something that the vendor fetches or holds. */
  readonly inline?: boolean;
  /** Set for a file that was uploaded earlier. */
  readonly fileId?: string;
}

/** A document, picture or recording whose bytes are in the request. One that is declared as text is a span instead. */
export interface InlineFile {
  /** Where it is in the request's JSON, to tell the caller. */
  readonly path: string;
  /** As it arrived, still encoded. */
  readonly raw: Uint8Array;
  /** Its first bytes already show that it is not text. */
  readonly surelyBinary: boolean;
  bytes(): Buffer;
}

/** A turn's index, or a part of the request outside the conversation. */
export type FilePlace = number | 'system' | 'extras';

/** One element of the request's conversation list. */
export interface Turn {
  /** `tool` when the turn holds tool results, whatever role the surface gives it. */
  readonly role: 'system' | 'user' | 'assistant' | 'tool';
  readonly spans: readonly Span[];
  readonly blocks: readonly Block[];
  /** Calls made in this turn. */
  readonly calls: readonly ToolCall[];
  /** Calls answered in this turn. */
  readonly results: readonly ToolCall[];
  /** Where it ends in the body of a request to generate. */
  readonly end: number;
  /** The sum of its spans' sizes. */
  readonly size: number;
  /** Undefined for one that must always be read. */
  readonly summary?: TurnSummary | undefined;
}

/** What lets a later request that begins with the same bytes leave a turn unread. It keeps no body alive. */
export interface TurnSummary {
  readonly end: number;
}

/** A completion or reasoning budget, under the caller's own spelling. */
export type Parameter =
  | { readonly kind: 'max_output_tokens'; readonly value: number }
  /** An unbounded budget is Infinity. */
  | { readonly kind: 'thinking_budget'; readonly value: number }
  /** In lower case. */
  | { readonly kind: 'reasoning_effort'; readonly value: string };

/** The JSON Schema of a tool's arguments, or of the answer. */
export interface Schema {
  /** Undefined for the answer's. */
  readonly tool: string | undefined;
  readonly json: string;
}

/** The tools that a request defines, wherever it does, and the format that it asks of the answer. */
export interface Definitions {
  /** Empty when there are none. */
  readonly raw: readonly Uint8Array[];
  /** Their descriptions and values. */
  spans(): readonly Span[];
  schemas(): readonly Schema[];
}

/** The vendor-neutral view of one request. */
export interface RequestView {
  /** Undefined where the model is in the path. */
  readonly model: string | undefined;
  readonly stream: boolean;
  /** The opening system prompt, wherever the surface keeps it. Later system messages are turns. */
  readonly system: readonly Span[];
  readonly turns: readonly Turn[];
  /** Text outside the conversation and the tool definitions: metadata, user ids, predictions, unknown fields. */
  readonly extras: readonly Span[];
  readonly definitions: Definitions;
  readonly files?: ReadonlyMap<FilePlace, readonly InlineFile[]> | undefined;
  readonly parameters: readonly Parameter[];
  /** The size of the tool definitions, which open the vendor's cached prefix. */
  readonly toolBytes: number;
  /** The tools that the request defines. Not a getter: V8 would keep each request alive until a full collection. */
  toolNames(): readonly string[];
  /** The last explicit prompt-cache breakpoint: a turn's index, or -1 for the system prompt or tools. */
  readonly cacheBreakpoint: { readonly turn: number; readonly ttlSeconds: number } | undefined;
  /** Whether the request has breakpoints, and fewer than a vendor takes. */
  readonly takesBreakpoint?: boolean;
  readonly asked: Asked;
  /** Whether the id of some call holds what a translated answer packed into it. */
  readonly hasPackedIds?: boolean;
  /** Ids of history that the vendor holds and the request only refers to, such as an earlier response. */
  readonly heldState: readonly string[];
  /** Uploaded files that the request names, in its content or for a vendor's tool. */
  readonly fileIds?: ReadonlySet<string> | undefined;
}

/** The closed set of changes that a skill may ask for. */
export type Edit =
  | { op: 'replace_text'; span: Span; edits: readonly TextEdit[] }
  | { op: 'replace_file'; file: InlineFile; base64: string }
  /** Adds a text block at the end of a user turn. If `cached`, it gets a breakpoint like the next, where one more fits. */
  | { op: 'insert_text'; turn: Turn; text: string; cached?: boolean }
  | { op: 'drop_turn'; turn: Turn }
  /** `notice` takes the block's place as text. A block that its item cannot do without, such as a screenshot, stays. */
  | { op: 'drop_block'; block: Block; notice?: string }
  /** Lets the place at `path` in a schema take the strings of `branch` too. `ownPattern` replaces its own limits on strings. */
  | {
      op: 'widen_schema';
      schema: Schema;
      path: readonly string[];
      branch: { pattern: string; description?: string };
      ownPattern?: string;
    }
  | { op: 'set_parameter'; parameter: Parameter; value: number | string }
  /** For a request that declares no output budget. */
  | { op: 'add_max_output_tokens'; value: number }
  | { op: 'set_model'; model: string };
