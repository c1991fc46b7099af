import type { JsonNode } from '@ace/json';

// Parts of the caller's body that go to the target as they were spelled. Most are never decoded.

/** JSON source that is written as it is, so that `1.50` and 19-digit ids survive. */
export class Source {
  readonly origin: JsonNode | string;

  constructor(origin: JsonNode | string) {
    this.origin = origin;
  }

  get text(): string {
    return typeof this.origin === 'string' ? this.origin : this.origin.source;
  }
}

/** A string: what stands between `start` and `end` inside the quotes of one of the caller's. */
export class Quoted {
  readonly bytes: Buffer;
  readonly start: number;
  readonly end: number;
  /** False if it is sure to hold no escape. */
  readonly escaped: boolean;

  constructor(node: JsonNode, skippedBytes = 0) {
    this.bytes = node.tape.bytes;
    this.start = node.start + 1 + skippedBytes;
    this.end = node.end - 1;
    this.escaped = node.tape.isEscaped(node.entry);
  }

  toString(): string {
    const spelled = this.bytes.toString('utf8', this.start, this.end);
    return this.escaped ? JSON.parse(`"${spelled}"`) : spelled;
  }
}

export type Words = Quoted | string;

/** One string, which is put together only as it is written. */
export class Joined {
  readonly pieces: readonly Words[];
  readonly separator: string;

  constructor(pieces: readonly Words[], separator = '') {
    this.pieces = pieces;
    this.separator = separator;
  }
}

/** A backslash, and the first UTF-8 bytes of all white space beyond ASCII. */
const mayStartASpace = (byte: number) =>
  byte === 0x5c || byte === 0xc2 || (byte >= 0xe1 && byte <= 0xe3) || byte === 0xef;

function startsVisibly({ bytes, start, end }: Quoted): boolean {
  const first = bytes[start] as number;
  return start < end && first > 0x20 && !mayStartASpace(first);
}

export function isEmpty(words: Words): boolean {
  return typeof words === 'string' ? words === '' : words.start === words.end;
}

export function isBlank(words: Words): boolean {
  return (typeof words === 'string' || !startsVisibly(words)) && words.toString().trim() === '';
}

/** What follows `head`, with which the string node begins. */
export function after(head: string, node: JsonNode): Words {
  const rest = new Quoted(node, Buffer.byteLength(head));
  const isSpelledPlainly = !head.includes('\\') && rest.bytes.toString('utf8', node.start + 1, rest.start) === head;
  return isSpelledPlainly ? rest : (node.string ?? '').slice(head.length);
}
