import { type JsonNode, JsonPatch, scanJson, tryScanJson } from '@ace/json';
import type { RequestView } from '../view.ts';

/** Between a call's own id and what it carries. The digit is the format's version. */
export const MARK = '__ace1_';

/** The signature of thinking that came in another format. For a Chat provider's, the member's name follows. */
export const OWN_SIGNATURE = `${MARK}unsigned_`;

/** Google's stand-in for the signature of a call that Gemini did not make. */
export const NO_SIGNATURE = 'skip_thought_signature_validator';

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

/** Gemini's clients return a call's signature, which must be base64, more surely than its id. */
const MARK_IN_BASE64 = Buffer.from(MARK.slice(0, 6)).toString('base64');

export function splitForGemini(packed: string): { id: string; signature?: string } {
  const at = packed.indexOf(MARK);
  return at < 0
    ? { id: packed }
    : { id: packed.slice(0, at), signature: Buffer.from(packed.slice(at)).toString('base64') };
}

export const joinFromGemini = (id: string, signature = ''): string =>
  signature.startsWith(MARK_IN_BASE64) ? id + Buffer.from(signature, 'base64').toString() : id;

const CALL_IDS = new Set(['id', 'call_id', 'tool_call_id', 'tool_use_id', 'toolUseId']);
const SIGNATURES = new Set(['signature', 'encrypted_content']);
/** The members, in any format, that lead from a request to its calls, results and thinking. */
const HOLDERS = new Set([
  ...['messages', 'content', 'tool_calls', 'converse', 'toolUse', 'toolResult', 'reasoningContent', 'reasoningText'],
  ...['generateContentRequest', 'contents', 'parts'],
]);

/** Cleans a value, or else says that all of it must go: thinking that no vendor signed, and what holds only that. */
function isAllOurs(node: JsonNode, patch: JsonPatch): boolean {
  const children = [...node];
  if (node.kind === 'array') {
    const ours = children.filter((child) => isAllOurs(child, patch));
    if (ours.length > 0 && ours.length === children.length) return true;
    for (const child of ours) patch.remove(child);
    return false;
  }
  if (children.some((child) => SIGNATURES.has(child.key) && child.string?.startsWith(OWN_SIGNATURE))) return true;
  for (const child of children) {
    const { key } = child;
    if (HOLDERS.has(key) || (key === 'input' && !node.parent)) {
      if (isAllOurs(child, patch)) return true;
    } else if (CALL_IDS.has(key) && child.string?.includes(MARK)) {
      // The id of an item of ours names nothing at the vendor.
      if (key === 'id' && node.parent?.key === 'input') patch.remove(child);
      else patch.replace(child, JSON.stringify(unpackId(child.string).id));
    } else if (/^thought_?signature$/i.test(key) && child.string?.startsWith(MARK_IN_BASE64)) {
      patch.replace(child, JSON.stringify(NO_SIGNATURE));
    }
  }
  return false;
}

/** Only calls, their results, thinking and Responses' items can, so most bodies need no search. */
export function mayCarryState(door: string, { turns, hasPackedIds }: RequestView): boolean {
  return door === 'responses' || door === 'gemini' || hasPackedIds || turns.some(({ blocks }) => blocks.length > 0);
}

/**
 * For a request that goes to the door's own vendor untranslated: takes out what earlier, translated answers left in its
 * history, which that vendor would refuse. With nothing to take out, the same buffer.
 */
export function withoutCarriedState(door: string, body: Buffer): Buffer {
  if (!body.includes(door === 'gemini' ? MARK_IN_BASE64 : MARK)) return body;
  const root = scanJson(body);
  const patch = new JsonPatch(root);
  isAllOurs(root, patch);
  return patch.apply();
}
