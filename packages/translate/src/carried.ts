import { type JsonNode, JsonPatch, scanJson, tryScanJson } from '@ace/json';
import type { SurfaceName } from '@ace/surfaces';

/** Between a call's own id and what it carries. The digit is the format's version. */
const MARK = '__ace1_';

/** Starts the signature of a thinking block made from a Chat provider's reasoning; the member's name follows. */
export const OWN_SIGNATURE = `${MARK}unsigned_`;

export interface Thought {
  text: string;
  /** For redacted thinking, its data. */
  signature: string;
  redacted?: boolean | undefined;
  /** How much of the answer's text came before it. */
  offset?: number | undefined;
}

/** What a vendor needs back with a call. It rides in the call's id, which every client returns and no skill edits. */
export interface Carried {
  /** Who can read it: `claude`, `gemini`, or the name of another model. */
  signer: string;
  /** Since the call before. */
  thoughts: Thought[];
  /** A digest of the request that the thoughts are bound to. */
  prefix?: string | undefined;
  /** The length of the answer's text up to the call. */
  textLength?: number | undefined;
}

/** Called only for an answer whose calls carry thinking. */
export type Signing = () => Pick<Carried, 'signer' | 'prefix'>;

export function packId(id: string, carried: Carried | undefined): string {
  return carried ? `${id}${MARK}${Buffer.from(JSON.stringify(carried)).toString('base64url')}` : id;
}

function readThought(node: JsonNode): Thought {
  return {
    text: node.get('text')?.string ?? '',
    signature: node.get('signature')?.string ?? '',
    redacted: node.get('redacted')?.boolean,
    offset: node.get('offset')?.number,
  };
}

/** An id that a client has cut short still names its call, and carries nothing. */
export function unpackId(packed: string): { id: string; carried?: Carried } {
  const at = packed.indexOf(MARK);
  if (at < 0) return { id: packed };
  const id = packed.slice(0, at);
  const root = tryScanJson(Buffer.from(packed.slice(at + MARK.length), 'base64url'));
  const signer = root?.get('signer')?.string;
  if (!root || !signer) return { id };
  const thoughts = [...(root.get('thoughts') ?? [])].map(readThought);
  const carried = { signer, thoughts, prefix: root.get('prefix')?.string, textLength: root.get('textLength')?.number };
  return { id, carried };
}

export function carryGeminiSignature(signature: string | undefined): Carried | undefined {
  return signature ? { signer: 'gemini', thoughts: [{ text: '', signature }] } : undefined;
}

export function geminiSignature(carried: Carried | undefined): string | undefined {
  return carried?.signer === 'gemini' ? carried.thoughts[0]?.signature : undefined;
}

/**
 * For a request that goes to the door's own vendor untranslated: takes out what earlier, translated answers left in its
 * history, which that vendor would refuse. With nothing to take out, the same buffer.
 */
export function withoutCarriedState(door: SurfaceName, body: Buffer): Buffer {
  if ((door !== 'openai' && door !== 'anthropic') || !body.includes(MARK)) return body;
  const root = scanJson(body);
  const patch = new JsonPatch(root);
  const shorten = (id: JsonNode | undefined) => {
    if (id?.string?.includes(MARK)) patch.replace(id, JSON.stringify(unpackId(id.string).id));
  };
  for (const message of root.get('messages') ?? []) {
    shorten(message.get('tool_call_id'));
    for (const call of message.get('tool_calls') ?? []) shorten(call.get('id'));
    const blocks = [...(message.get('content') ?? [])];
    for (const block of blocks) shorten(block.get('id') ?? block.get('tool_use_id'));
    const unsigned = blocks.filter((block) => block.get('signature')?.string?.startsWith(OWN_SIGNATURE));
    for (const node of unsigned.length > 0 && unsigned.length === blocks.length ? [message] : unsigned)
      patch.remove(node);
  }
  return patch.apply();
}
