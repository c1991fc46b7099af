import type { Span } from '@ace/formats';
import type { TextEdit } from '@ace/json';
import { type Decoded, type Finding, type FindingPiece, LABELS, mergeFindings } from '@ace/patterns';
import { asIdentifier, isReleased, joinParts, PART_LABELS, withLabel } from '@ace/patterns/placeholder';
import type { Carries } from './carried.ts';
import { isEastAsian, partsOf, speaksOfParts } from './name-parts.ts';
import { type Hiding, isJsonText, type NoteTaker } from './note-taker.ts';
import type { OnRecord, PlacedPart } from './on-record.ts';
import type { OwnFinding } from './own-words.ts';
import { lastLine, openQuotes, type Quote, startOfString, unquote } from './quoting.ts';

/** How far back the quotation mark that opens a string is looked for. */
const LINE_CHARS = 256;
/** In any other value, a backslash may be meant. */
const WITHOUT_BACKSLASHES: readonly string[] = LABELS.filter((label) => label !== 'SECRET');

/** Gives placeholders. For an embedding, they owe nothing to the other inputs. */
export type Placer = Pick<OnRecord, 'placeholderFor' | 'placeholdersForName'>;

export const placerForEmbeddings = (record: OnRecord): Placer => ({
  placeholderFor: (label, text) => record.usualPlaceholder(label, text),
  placeholdersForName: (name) =>
    partsOf(name).map((part) => ({ ...part, placeholder: record.usualPlaceholder('PERSON', part.text) })),
});

type Planned = Pick<OwnFinding, 'end' | 'placeholder' | 'value'> & { spelling?: string | undefined };
type ShownPart = PlacedPart & Pick<Planned, 'spelling'>;

/** Turns the findings in one span into edits of its source. */
export class SpanHider {
  readonly #span: Span;
  readonly #decoded: Decoded;
  readonly #placer: Placer;
  readonly #taker: NoteTaker;
  /** By their start in the source. */
  readonly #planned = new Map<number, Planned>();
  readonly #findings: Finding[] = [];
  #speaksOfParts: boolean | undefined;

  /** `systemSpeaksOfParts` counts as if the span did. */
  constructor(span: Span, decoded: Decoded, placer: Placer, taker: NoteTaker, systemSpeaksOfParts: boolean) {
    this.#speaksOfParts = systemSpeaksOfParts || undefined;
    this.#span = span;
    this.#decoded = decoded;
    this.#placer = placer;
    this.#taker = taker;
  }

  /** In the offsets of the source. */
  get findings(): Finding[] {
    return mergeFindings(this.#findings);
  }

  /** A finding in the decoded text. Of a name, the parts that stay clear are left, unless they are all of it. */
  add(finding: Finding | OwnFinding, staysClear: Carries): void {
    if ('placeholder' in finding) return void this.#plan(finding, finding);
    const { start, end, label } = finding;
    const text = this.#decoded.text.slice(start, end);
    if (staysClear([label, text])) return void this.#taker.clear.set(`${label} ${text}`, [label, text]);
    if (label !== 'PERSON') return void this.#findings.push(this.#inSource(finding));
    this.#taker.names.add(text);
    const parts = this.#placer.placeholdersForName(text);
    const hidden = parts.filter((part) => !staysClear([label, part.text]));
    const placed = hidden.length > 0 ? hidden : parts;
    for (const { placeholder, text: value, initialOf } of placed) {
      this.#taker.addValue(placeholder, value);
      if (initialOf) this.#taker.initials[initialOf] = placeholder;
    }
    for (const part of this.#shown(text, placed)) {
      this.#plan(
        { start: start + part.start, end: start + part.end, label },
        { placeholder: part.placeholder, value: part.text, spelling: part.spelling },
      );
    }
  }

  addAsWritten(finding: Finding): void {
    this.#findings.push(finding);
    const value = this.#span.text.slice(finding.start, finding.end);
    this.#planned.set(finding.start, {
      end: finding.end,
      value,
      placeholder: this.#placer.placeholderFor(finding.label, value),
    });
  }

  /** A piece is a finding as it fits the source's JSON, which may have widened or split it. */
  hide({ finding, quote }: FindingPiece): Hiding {
    const { start, end, label } = finding;
    const planned = this.#planned.get(start);
    const known = planned?.end === end ? planned : undefined;
    const read = known?.value ?? this.#valueOf(finding);
    const value = quote && typeof read === 'string' ? { number: read } : read;
    const placeholder = known?.placeholder ?? this.#placer.placeholderFor(label, read as string);
    const spelling = known?.spelling ?? (this.#takesBrackets ? placeholder : asIdentifier(placeholder));
    const text = quote ? quote + spelling.replace(/^\\*"|\\*"$/g, '') + quote : spelling;
    return { start, end, text, placeholder, value, quoteLength: quote.length };
  }

  get #takesBrackets(): boolean {
    return this.#span.format !== 'link' && this.#span.format !== 'identifier';
  }

  /**
   * A model takes two placeholders for two people, so the words of a plain name share one pair of brackets. Where the
   * text speaks of a name's parts, the first stands apart, and labels say which is which.
   */
  #shown(name: string, parts: PlacedPart[]): ShownPart[] {
    const [first, ...others] = parts;
    const whole = joined(name, parts);
    const isPlain =
      parts.every((part) => !part.initialOf && !isReleased(part.placeholder)) &&
      parts.map((part) => part.text).join(isEastAsian(whole.text) ? '' : ' ') === whole.text.replace(/\s+/g, ' ');
    if (!first || others.length === 0 || !isPlain) return parts;
    this.#speaksOfParts ??= speaksOfParts(this.#decoded.text);
    if (!this.#speaksOfParts || !this.#takesBrackets || isEastAsian(first.text)) return [whole];
    const rest = joined(name, others);
    // Of several words, some may be middle names.
    const lastLabel = others.length === 1 ? PART_LABELS.last : 'PERSON';
    return [
      { ...first, spelling: withLabel(first.placeholder, PART_LABELS.first) },
      { ...rest, spelling: withLabel(rest.placeholder, lastLabel) },
    ];
  }

  #plan(finding: Finding, planned: Omit<Planned, 'end'>): void {
    const inSource = this.#inSource(finding);
    this.#findings.push(inSource);
    this.#planned.set(inSource.start, { ...planned, end: inSource.end });
  }

  #inSource({ start, end, label }: Finding): Finding {
    return { start: this.#decoded.toSource(start), end: this.#decoded.toSourceEnd(end), label };
  }

  /** The reading layer guesses at backslashes. A password needs each one right, which the strings around it tell. */
  #valueOf({ start, end, label }: Finding): string {
    const { text } = this.#span;
    const source = text.slice(start, end);
    if (WITHOUT_BACKSLASHES.includes(label) || !source.includes('\\')) {
      return this.#decoded.text.slice(this.#decoded.fromSource(start), this.#decoded.fromSource(end));
    }
    const before = text.slice(Math.max(0, start - LINE_CHARS), start);
    const quotes: Quote[] = isJsonText(this.#span)
      ? ['"', ...openQuotes(lastLine(startOfString(before)))]
      : openQuotes(lastLine(before));
    return unquote(source, quotes);
  }
}

function joined(name: string, parts: PlacedPart[]): PlacedPart {
  const [start, end] = [parts[0]?.start ?? 0, parts.at(-1)?.end ?? 0];
  const placeholder = joinParts(parts.map((part) => part.placeholder));
  return { start, end, label: 'PERSON', text: name.slice(start, end), placeholder };
}

export const plainEdit = ({ start, end, text }: Hiding): TextEdit => ({ start, end, text });
