import { hash } from 'node:crypto';
import type { JsonNode } from '@ace/json';
import { InvalidRequestError } from '../invalid-request.ts';
import { MARK } from '../translate/carried.ts';
import type { ToolCall, Turn } from '../view.ts';
import type { ReaderScope } from './draft.ts';
import { anyText, aside, type Reader, tag } from './readers.ts';
import { addTurn } from './turns.ts';

const ROLES = new Map<string | undefined, Turn['role']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['assistant', 'assistant'],
  ['model', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

export function roleOf(message: JsonNode): Turn['role'] {
  return ROLES.get(message.get('role')?.string) ?? 'user';
}

/** Reads one element of a conversation. System messages that open it are the system prompt. */
export function turn(message: Reader, role: (message: JsonNode) => Turn['role'] = roleOf): Reader {
  const format = { read: message, roleOf: role };
  return (node, { draft }) => {
    if (node.kind !== 'object') throw new InvalidRequestError('Each element of the conversation must be an object');
    draft.hasConversation = true;
    if (draft.turns.length === 0 && role(node) === 'system') message(node, draft.scope('system', draft.system));
    else addTurn(draft, node, format);
  };
}

export function conversation(element: Reader): Reader {
  return (node, scope) => {
    if (node.kind !== 'array') throw new InvalidRequestError(`'${node.key}' must be an array`);
    scope.draft.hasConversation = true;
    for (let child = node.first; child; child = child.next) element(child, scope);
  };
}

export function systemPrompt(reader: Reader): Reader {
  return (node, { draft }) => reader(node, draft.scope('system', draft.system));
}

const ONLY_ATTRIBUTION = /^[\w-]+:(?: cc\w{1,32}=[\w.-]{1,32};?){1,8}$/;

/** Claude Code's first system block, which the vendor reads only while it is unchanged. */
export function keepingAttribution(reader: Reader): Reader {
  const attribution = 'x-anthropic-billing-header';
  const unchanged = aside(reader);
  return (node, scope) => {
    const first = scope.part === 'system' && !scope.turn && scope.spans.length === 0;
    if (!first || node.prefix(attribution.length) !== attribution) return reader(node, scope);
    unchanged(node, scope);
    if (ONLY_ATTRIBUTION.test(node.string ?? '')) Object.assign(scope.spans[0] ?? {}, { verbatim: true });
  };
}

export function callScope(
  scope: ReaderScope,
  id: JsonNode | undefined,
  name: string | undefined,
): ReaderScope & { call: ToolCall } {
  const call = { id: id?.string ?? '', name: name ?? '' };
  scope.draft.count();
  scope.draft.callNames.calls.push(call);
  if (call.id.includes(MARK)) scope.draft.packedIds++;
  return { ...scope, part: 'tool_call', call };
}

export function resultScope(
  scope: ReaderScope,
  id: JsonNode | undefined,
  name?: string,
): ReaderScope & { call: ToolCall } {
  const callId = id?.string ?? '';
  scope.draft.count();
  if (callId.includes(MARK)) scope.draft.packedIds++;
  return {
    ...scope,
    part: 'tool_result',
    call: { id: callId, name: name ?? scope.draft.callNames.nameOf(callId) ?? '' },
  };
}

/** Lists a call that the caller must answer. A vendor's own tools are not listed: they are answered in place. */
export function makeCall(scope: ReaderScope, id: JsonNode | undefined, name: string | undefined): ReaderScope {
  const inner = callScope(scope, id, name);
  scope.turn?.calls.push(inner.call);
  return inner;
}

export function answerCall(scope: ReaderScope, id: JsonNode | undefined, name?: string): ReaderScope {
  const inner = resultScope(scope, id, name);
  if (scope.turn) {
    scope.turn.results.push(inner.call);
    scope.turn.role = 'tool';
  }
  return inner;
}

/** The id of history that the vendor holds. */
export const heldId: Reader = (node, scope) => {
  const id = node.string;
  if (id) scope.draft.heldState.push(id);
  else tag(node, scope);
};

/** Names the blob that stands for history which the vendor has compacted; the same in an answer and in a request. */
export function compactionIds(block: JsonNode): string[] {
  const blob = block.get('encrypted_content')?.string || block.get('content')?.string;
  return blob ? [`compaction_${hash('sha256', blob).slice(0, 32)}`] : [];
}

/** Without a signature, its summary is text that the caller may have written. */
export const compaction: Reader = (node, scope) => {
  scope.draft.heldState.push(...compactionIds(node));
  const summary = node.get('content');
  if (summary && !node.get('signature')?.prefix(1)) anyText(summary, scope);
};
