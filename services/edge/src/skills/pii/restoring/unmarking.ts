import type { OffsetUnit, RestoreChannel } from '@ace/formats';
import { NEW_VALUE_MARK } from '../schemas/index.ts';

const MARKED = `"${NEW_VALUE_MARK}`;

/** Drops the mark that a rewritten schema made the model put before a value, and then restores the text. */
export class Unmarking implements RestoreChannel {
  readonly #inner: Required<RestoreChannel>;
  #held = '';

  constructor(inner: Required<RestoreChannel>) {
    this.#inner = inner;
  }

  push(piece: string): string {
    const text = (this.#held + piece).replaceAll(MARKED, '"');
    const quote = text.lastIndexOf('"');
    const begun = quote >= 0 && MARKED.startsWith(text.slice(quote)) ? quote : text.length;
    this.#held = text.slice(begun);
    return this.#inner.push(text.slice(0, begun));
  }

  pass(piece: string): boolean {
    return !this.#held && !piece.includes('"') && this.#inner.pass(piece);
  }

  end(): string {
    return this.#inner.push(this.#held) + this.#inner.end();
  }

  offsetOf(offset: number, unit: OffsetUnit): number {
    return this.#inner.offsetOf(offset, unit);
  }
}
