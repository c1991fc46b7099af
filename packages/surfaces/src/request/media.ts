import type { JsonNode } from '@ace/json';
import type { Block } from '../view.ts';
import type { Scope } from './draft.ts';
import { addSpan, anyText, type Reader } from './readers.ts';
import { DocumentSpan } from './spans.ts';

export const TEXT_MIME =
  /^\s*(?:text\/|message\/rfc822|application\/(?:x-)?(?:[\w.-]+\+)?(?:json|jsonl|ndjson|xml|yaml|toml|csv|rtf|sql|sh|javascript|typescript|python|markdown)\b)/i;
const TEXT_EXTENSION =
  /(?:^|\.)(?:txt|text|log|md|markdown|rst|csv|tsv|json|jsonl|ndjson|xml|html?|ya?ml|toml|ini|eml|vcf|ics|rtf|sql|sh|py|[jt]sx?)$/i;
const DATA_URL_MIME = /^data:([^;,]*)/i;
const REMOTE = /^[a-z][a-z\d+.-]*:\/\//i;
const MIME_ROOM = 128;

export function addBlock(kind: Block['kind'], node: JsonNode, scope: Scope): void {
  scope.draft.count();
  scope.turn?.blocks.push({ kind, bytes: node.end - node.start, slot: scope.slot, part: scope.part });
}

/** Content that is never read: bytes, or a reference to them. */
export function opaque(kind: Block['kind']): Reader {
  return (node, scope) => {
    if (node.kind !== 'null') addBlock(kind, node, scope);
  };
}

/** Content that the vendor fetches. Only its URL can be read. */
export function link(kind: Block['kind']): Reader {
  return (node, scope) => {
    addBlock(kind, node, scope);
    if (node.kind === 'string') addSpan(node, scope, 'link', false);
  };
}

export interface MediaHints {
  mime?: string | undefined;
  /** A file name, or a bare extension. */
  name?: string | undefined;
}

export function kindOfMime(mime: string | undefined, otherwise: Block['kind']): Block['kind'] {
  return mime?.toLowerCase().startsWith('image/') ? 'image' : otherwise;
}

/** Base64, a data URL or a link. A text document becomes a span, and anything else a block. */
export function media(kind: Block['kind'], hints: (holder: JsonNode) => MediaHints = () => ({})): Reader {
  return (node, scope) => {
    if (node.kind !== 'string' || !node.parent) return anyText(node, scope);
    const head = node.prefix(MIME_ROOM);
    const { mime: declared, name = '' } = hints(node.parent);
    const inUrl = DATA_URL_MIME.exec(head)?.[1];
    // A data URL without a type is plain text.
    const mime = inUrl === '' ? 'text/plain' : (inUrl ?? declared);
    const vague = mime === undefined || mime === 'application/octet-stream';
    const isText = vague ? TEXT_EXTENSION.test(name) : TEXT_MIME.test(mime);
    if (REMOTE.test(head)) return link(kindOfMime(mime, kind))(node, scope);
    if (!isText) return addBlock(kindOfMime(mime, kind), node, scope);
    scope.draft.count();
    scope.spans.push(new DocumentSpan(node, scope));
  };
}
