import type { Finding } from '@ace/patterns';
import type { RestoreChannel, Restorer } from '@ace/surfaces';
import { fitToUrl } from './links.ts';
import { labelOf, PLACEHOLDER, PLACEHOLDER_START, textOf, type Value, type Values } from './placeholder.ts';
import { placeholderOf, type Spellings, spellingsOf } from './spellings.ts';

export interface Restoration extends Finding {
  value: Value;
  /** What the model wrote in its place. */
  spelling: string;
}

/** One text of an answer as the caller received it. */
export interface Said {
  format: 'text' | 'json';
  text: string;
  restorations: Restoration[];
}

interface OnRecord {
  values: Values;
  spellings: Spellings | undefined;
  onUnknown(): void;
}

/** Structured output arrives as text, and must stay JSON all the same. */
const OPENS_AS_JSON = /^\s*(?:\{\s*"|\[\s*[{"])/;
/** Longer than any spelling of a placeholder. */
const REACH = 256;
/** How much earlier text a spelling's boundary, and the start of a URL, are looked for in. */
const [BOUNDARY_CONTEXT, URL_CONTEXT] = [3, 512];
/** Every spelling of a placeholder has one. */
const SEPARATOR = /[_-]/;
const LOW_SURROGATES = /[\udc00-\udfff]/g;

const codePoints = (text: string) => text.length - (text.match(LOW_SURROGATES)?.length ?? 0);

/** Turns the placeholders in one answer back into the caller's values. */
export class PlaceholderRestorer implements Restorer {
  readonly said: Said[] = [];
  readonly #record: OnRecord;

  /** A placeholder that has no value stays as it is. */
  constructor(values: Values, onUnknown: () => void) {
    this.#record = { values, spellings: spellingsOf(values), onUnknown };
  }

  open(format: Said['format']): RestoreChannel {
    const channel = new Channel(format, this.#record);
    this.said.push(channel.said);
    return channel;
  }
}

class Channel implements RestoreChannel {
  readonly said: Said;
  readonly #record: OnRecord;
  #held = '';
  /** The end of the model's text before `#held`, and the start and the end of what was sent. */
  #read = '';
  #opening = '';
  #sent = '';
  /** In code points: the model's text so far, and where each restored place ended in it with the growth up to there. */
  #position = 0;
  readonly #moves: [end: number, growth: number][] = [];

  constructor(format: Said['format'], record: OnRecord) {
    this.said = { format, text: '', restorations: [] };
    this.#record = record;
  }

  push(piece: string): string {
    const text = this.#read + this.#held + piece;
    this.#noteOpening(piece);
    return this.#release(text, this.#unfinishedFrom(text));
  }

  pass(piece: string): boolean {
    if (this.#held || SEPARATOR.test(piece)) return false;
    const text = this.#read + piece;
    if (this.#unfinishedFrom(text) < text.length) return false;
    this.#noteOpening(piece);
    this.#read = text.slice(-BOUNDARY_CONTEXT);
    this.#copy(piece);
    return true;
  }

  end(): string {
    const text = this.#read + this.#held;
    return this.#release(text, text.length);
  }

  offsetOf(offset: number): number {
    return offset + (this.#moves.findLast(([end]) => end <= offset)?.[1] ?? 0);
  }

  #noteOpening(piece: string): void {
    if (this.#opening.length < REACH) this.#opening += piece.slice(0, REACH);
  }

  #unfinishedFrom(text: string): number {
    const from = Math.max(this.#read.length, text.length - REACH);
    const bracket = text.indexOf('[', from) < 0 ? -1 : text.lastIndexOf('[');
    const exact = bracket >= 0 && PLACEHOLDER_START.test(text.slice(bracket)) ? bracket : text.length;
    const unfinished = this.#record.spellings?.unfinished;
    if (!unfinished) return exact;
    unfinished.lastIndex = from;
    return Math.min(exact, unfinished.exec(text)?.index ?? exact);
  }

  /** Restores what starts before `limit`, and holds the rest. */
  #release(text: string, limit: number): string {
    const whole = this.#record.spellings?.whole ?? PLACEHOLDER;
    let copied = this.#read.length;
    let released = '';
    whole.lastIndex = copied;
    for (let match = whole.exec(text); match && match.index < limit; match = whole.exec(text)) {
      released += this.#copy(text.slice(copied, match.index));
      released += this.#restore(match[0]);
      copied = match.index + match[0].length;
    }
    const end = Math.max(copied, limit);
    this.#held = text.slice(end);
    this.#read = text.slice(Math.max(0, end - BOUNDARY_CONTEXT), end);
    return released + this.#copy(text.slice(copied, end));
  }

  #restore(spelling: string): string {
    const placeholder = placeholderOf(spelling);
    const value = this.#record.values[placeholder];
    if (!value) {
      if (spelling.includes(placeholder)) this.#record.onUnknown();
      return this.#copy(spelling);
    }
    const isJson = this.said.format === 'json' || OPENS_AS_JSON.test(this.#opening);
    const keepsQuotes = spelling.startsWith('"') && (typeof value === 'string' || !isJson);
    if (keepsQuotes) return this.#copy('"') + this.#restore(placeholder) + this.#copy('"');

    const label = labelOf(placeholder);
    const fitted = fitToUrl(textOf(value), label, this.#sent.slice(-URL_CONTEXT));
    const written = isJson ? JSON.stringify(fitted).slice(1, -1) : fitted;
    const start = this.said.text.length;
    this.said.restorations.push({ start, end: start + written.length, label, value, spelling });
    this.#position += spelling.length;
    this.#moves.push([this.#position, (this.#moves.at(-1)?.[1] ?? 0) + codePoints(written) - spelling.length]);
    return this.#send(written);
  }

  #copy(text: string): string {
    this.#position += codePoints(text);
    return this.#send(text);
  }

  #send(text: string): string {
    this.said.text += text;
    this.#sent += text;
    if (this.#sent.length > 2 * URL_CONTEXT) this.#sent = this.#sent.slice(-URL_CONTEXT);
    return text;
  }
}
