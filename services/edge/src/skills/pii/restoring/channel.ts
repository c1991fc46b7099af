import type { OffsetUnit, RestoreChannel } from '@ace/formats';
import { withLabel } from '@ace/patterns/placeholder';
import { textOf, type Value } from '../note.ts';
import type { OnRecord } from '../on-record.ts';
import type { SchemaOutline } from '../schemas/outline.ts';
import { JsonPlace } from './json-place.ts';
import type { Said } from './said.ts';
import { MAY_HOLD_ONE, type Spellings } from './spellings.ts';
import { type Site, Wording } from './wording.ts';

export type RestoreProblem = 'placeholder_unresolved' | 'placeholder_in_vendor_tool' | 'schema_mismatch';

interface Setting {
  said: Said;
  record: OnRecord | undefined;
  spellings: Spellings;
  schema: SchemaOutline | undefined;
  ranByVendor: boolean | undefined;
  warn(problem: RestoreProblem): void;
  /** Asks for room to keep more of the text. */
  keeps(chars: number): boolean;
}

/** Longer than any spelling of a placeholder. */
const REACH = 256;
/** How much earlier text a spelling's boundary, and the place that a value lands in, are looked for in. */
const [BOUNDARY_CONTEXT, PLACE_CONTEXT] = [3, 512];
const CLOSING_QUOTE = /^\\*"/;

/** Restores one text, however it is cut into pieces. */
export class Channel implements RestoreChannel {
  readonly #setting: Setting;
  readonly #json: JsonPlace;
  readonly #wordings = new Map<string, Wording>();
  /** The paths of the JSON values that were restored under a schema. */
  readonly #restoredPaths = new Map<string, (string | number)[]>();
  #held = '';
  /** How much of `#held` is already part of `#read`: a quotation mark that waits for the placeholder after it. */
  #ahead = 0;
  /** The end of the model's text before `#held`, and the part of it that `#json` has yet to read. */
  #read = '';
  #unparsed = '';
  #boundary = '';

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#json = new JsonPlace(setting.said.format === 'json');
  }

  push(piece: string): string {
    const text = this.#boundary + this.#held + piece;
    return this.#release(text, this.#unfinishedFrom(text), false);
  }

  pass(piece: string): boolean {
    if (this.#held) return false;
    const text = this.#boundary + piece;
    if (MAY_HOLD_ONE.test(piece) && matchFrom(this.#setting.spellings.whole, text, this.#boundary.length)) return false;
    if (this.#unfinishedFrom(text) < text.length) return false;
    this.#boundary = text.slice(-BOUNDARY_CONTEXT);
    this.#take(piece);
    this.#send(piece);
    return true;
  }

  end(): string {
    const { spellings, said, warn } = this.#setting;
    const text = this.#boundary + this.#held;
    const rest = this.#release(text, text.length, true);
    if (spellings.endsInLabel(text) || spellings.holdsGarbledName(said)) warn('placeholder_unresolved');
    if (!this.#fitsSchema()) warn('schema_mismatch');
    return rest;
  }

  offsetOf(offset: number, unit: OffsetUnit): number {
    return this.#setting.said.offsetOf(offset, unit);
  }

  #unfinishedFrom(text: string): number {
    return this.#setting.spellings.unfinishedFrom(text, Math.max(this.#boundary.length, text.length - REACH));
  }

  /** Restores what starts before `limit`, and holds the rest. */
  #release(text: string, limit: number, ended: boolean): string {
    const { spellings, record, said, warn } = this.#setting;
    let sent = this.#boundary.length;
    let taken = sent + this.#ahead;
    let released = '';
    let stop = limit;
    for (let match = matchFrom(spellings.whole, text, taken); match && match.index < limit; ) {
      const { index } = match;
      const cutOff = ended && index + match[0].length === text.length;
      const reading = spellings.read(match, cutOff, said.restorations.at(-1)?.spelling);
      // A placeholder may start inside what only looked like one.
      let end = index + (reading?.length ?? 1);
      const placeholder = reading?.placeholder;
      const value = placeholder ? record?.valueFor(placeholder) : undefined;
      if (reading && !value) warn('placeholder_unresolved');
      if (placeholder && value && record) {
        this.#take(text.slice(taken, index));
        taken = index;
        const site = this.#site();
        const wording = this.#wordingOf(placeholder, reading.restyle?.(textOf(value)) ?? value, record);
        const lookahead = wording.lookahead(site);
        if (!ended && end + lookahead > text.length) {
          stop = Math.max(sent, index - (/\\*"$/.exec(text.slice(Math.max(0, index - 16), index))?.[0].length ?? 0));
          break;
        }

        const after = text.slice(end, end + lookahead);
        const written = wording.at(site, after);
        const quote = (written.bare && CLOSING_QUOTE.exec(after)?.[0]) || '';
        const start = index - quote.length >= sent && text.endsWith(quote, index) ? index - quote.length : index;
        if (site.fits && this.#setting.keeps(REACH))
          this.#restoredPaths.set(this.#json.path.join('/'), [...this.#json.path]);
        const asSent = reading.partLabel ? withLabel(placeholder, reading.partLabel) : placeholder;
        this.#json.skip(asSent);
        this.#read += asSent;
        this.#take(text.slice(end, end + index - start));
        end += index - start;
        released += this.#send(text.slice(sent, start));
        released += this.#sendValue(written.text, { placeholder, value, spelling: text.slice(start, end) });
        [sent, taken] = [end, end];
      }
      match = matchFrom(spellings.whole, text, end);
    }
    stop = Math.max(sent, stop);
    this.#take(text.slice(taken, stop));
    this.#ahead = Math.max(0, taken - stop);
    this.#held = text.slice(stop);
    this.#boundary = text.slice(Math.max(0, stop - BOUNDARY_CONTEXT), stop);
    return released + this.#send(text.slice(sent, stop));
  }

  #wordingOf(placeholder: string, value: Value, record: OnRecord): Wording {
    const key = placeholder + textOf(value);
    const wording = this.#wordings.get(key) ?? new Wording(placeholder, value, record);
    this.#wordings.set(key, wording);
    return wording;
  }

  #site(): Site {
    const { said, schema } = this.#setting;
    const json = this.#json;
    json.read(this.#unparsed);
    this.#unparsed = '';
    const inJson = json.isJson && (json.path.length > 0 || json.inString);
    const isLimited = inJson && !json.inKey && schema?.hasScalarAt(json.path);
    return {
      before: this.#read.slice(-PLACE_CONTEXT),
      json: inJson ? json : undefined,
      mustBeJson: inJson && (said.format === 'json' || schema !== undefined),
      fits:
        schema && isLimited
          ? (form, whateverFollows) => schema.accepts(json.path, form, json.membersAt, whateverFollows)
          : undefined,
      description: () => schema?.descriptionAt(json.path) ?? '',
    };
  }

  /** Moves on over the model's own text. */
  #take(text: string): void {
    if (!this.#setting.record) return;
    this.#read += text;
    if (this.#read.length > 2 * PLACE_CONTEXT) this.#read = this.#read.slice(-PLACE_CONTEXT);
    if (!this.#json.isJson) return;
    this.#unparsed += text;
    if (this.#unparsed.length < PLACE_CONTEXT) return;
    this.#json.read(this.#unparsed);
    this.#unparsed = '';
  }

  #send(text: string): string {
    if (this.#setting.keeps(text.length)) this.#setting.said.text += text;
    return text;
  }

  #sendValue(text: string, restored: Pick<Said['restorations'][0], 'placeholder' | 'value' | 'spelling'>): string {
    const { said, keeps, ranByVendor, warn } = this.#setting;
    if (ranByVendor) warn('placeholder_in_vendor_tool');
    const start = said.text.length;
    if (keeps(restored.spelling.length)) said.restorations.push({ start, end: start + text.length, ...restored });
    return this.#send(text);
  }

  /** An answer that was cut short, or is too long to keep, cannot be judged. */
  #fitsSchema(): boolean {
    const { said, schema } = this.#setting;
    const answer = this.#restoredPaths.size > 0 ? parseOrNothing(said.text) : undefined;
    if (!answer) return true;
    const valueAt = (path: (string | number)[]) => path.reduce<unknown>((holder, step) => Object(holder)[step], answer);
    return this.#restoredPaths.values().every((path) => {
      const value = valueAt(path);
      const scalar = { text: String(value), isNumber: typeof value === 'number' };
      return schema?.accepts(path, scalar, (depth) => membersOf(valueAt(path.slice(0, depth))), false);
    });
  }
}

function* membersOf(holder: unknown): Generator<[string, unknown]> {
  if (!Array.isArray(holder)) yield* Object.entries(Object(holder));
}

function matchFrom(global: RegExp, text: string, offset: number): RegExpExecArray | null {
  global.lastIndex = offset;
  return global.exec(text);
}

function parseOrNothing(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
