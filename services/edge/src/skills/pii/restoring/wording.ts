// What is written in place of one placeholder.
import { labelOf, splitParts } from '@ace/patterns/placeholder';
import { isEastAsian } from '../name-parts.ts';
import { JSON_SIGHTING_CHARS, textOf, type Value } from '../note.ts';
import type { OnRecord } from '../on-record.ts';
import { escapeJson, lastLine, openQuotes, restOfString } from '../quoting.ts';
import { describedForms, formsOf } from '../schemas/forms.ts';
import type { Scalar } from '../schemas/limits.ts';
import { type Copy, type CopyMatch, copiesOf, likenessOf, type Surroundings } from './copies.ts';
import type { JsonPlace } from './json-place.ts';
import { escapeFor, landsAsItIs } from './landing.ts';

/** Where a placeholder stands in the model's text. */
export interface Site {
  before: string;
  /** Undefined unless the text is JSON. */
  json: JsonPlace | undefined;
  /** Whether the text must stay JSON, as a tool's arguments must. */
  mustBeJson: boolean;
  /** Whether the schema takes a value here, whatever follows or given the right members. Undefined if no schema speaks of this place. */
  fits: ((form: Scalar, whateverFollows: boolean) => boolean) | undefined;
  description(): string;
}

export interface Written {
  text: string;
  /** It is a number, so the quotation marks around the placeholder go too. */
  bare: boolean;
}

/** The members in which tools that edit files take the passage to find, and what replaces it. */
const FINDS = /^(?:old|search|find|original)/i;
const EDITS = /^(?:old|new|search|find|original|replace)|patch|diff|edit/i;
const NAME_MEMBERS = [/(?:first|given|fore)[ _-]?name$/i, /(?:last|family|sur)[ _-]?name$/i];
const JSON_STRING_CONTENT = /^(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*$/u;
const AFTER_MEMBER_NAME = /": ?\\*"$/;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

const quotesAt = ({ before }: Surroundings) => openQuotes(lastLine(before)).join('');

/** Chooses among the spellings of one value, for each place in one text where the model wrote its placeholder. */
export class Wording {
  readonly #label: string;
  readonly #value: Value;
  readonly #text: string;
  readonly #parts: (Value | null | undefined)[];
  readonly #copies: Copy[];
  readonly #hasVariants: boolean;
  #lastCopied = -1;

  constructor(placeholder: string, value: Value, record: OnRecord) {
    this.#label = labelOf(placeholder);
    this.#value = value;
    this.#text = textOf(value);
    this.#parts = splitParts(placeholder).map((part) => record.valueFor(part));
    this.#hasVariants = record.hasVariants(placeholder);
    const choosing = this.#hasVariants || !landsAsItIs(this.#text);
    this.#copies = choosing ? record.sightingsOf(placeholder).flatMap(copiesOf) : [];
  }

  /** How many of the characters after the placeholder the choice depends on. A stream waits for them. */
  lookahead(site: Site): number {
    if (this.#hasVariants || this.#escaped(site, '') !== this.#text) return JSON_SIGHTING_CHARS;
    return site.json?.inString ? 1 : 0;
  }

  at(site: Site, after: string): Written {
    const { json } = site;
    const inString = json?.inString ?? false;
    const fillsString = inString && !json?.inKey && json?.text === '' && after.startsWith('"');
    const escaped = this.#escaped(site, after);
    const part = fillsString ? this.#partFor(json?.member) : undefined;
    const hasChoice = this.#hasVariants || escaped !== this.#text || part !== undefined;
    const anew = {
      text: inString ? escapeJson(escaped) : escaped,
      bare: typeof this.#value !== 'string' && (fillsString || AFTER_MEMBER_NAME.test(site.before.slice(-32))),
    };
    const written = (hasChoice ? this.#copied(site, after, fillsString) : undefined) ?? part ?? anew;
    if (fillsString) return this.#conforming(written, site);
    // The model left the quotation marks out.
    if (site.mustBeJson && !inString && !JSON_NUMBER.test(written.text))
      return { text: JSON.stringify(this.#text), bare: false };
    return written;
  }

  /** A small model puts a whole name's placeholder where the first name alone belongs. */
  #partFor(member = ''): Written | undefined {
    const part =
      this.#parts.length === 2 ? this.#parts[NAME_MEMBERS.findIndex((name) => name.test(member))] : undefined;
    return part && !isEastAsian(textOf(part)) ? { text: escapeJson(textOf(part)), bare: false } : undefined;
  }

  #escaped({ before, json }: Site, after: string): string {
    if (landsAsItIs(this.#text)) return this.#text;
    const place = json?.inString ? { before: json.text, after: restOfString(after) } : { before, after };
    return escapeFor(this.#text, this.#label, place, json?.member);
  }

  /** Inside a JSON string, the model may be copying JSON, or a text that the string holds. */
  #copied({ before, json, mustBeJson }: Site, after: string, fillsString: boolean): Written | undefined {
    if (this.#copies.length === 0) return undefined;
    if (!json?.inString) return this.#chosen(this.#best({ before, after }, ''), true);
    const inner = this.#best({ before: json.text, after: restOfString(after) }, json.member ?? '');
    const staysJson = ({ copy, fromLineStart }: CopyMatch) =>
      !copy.unwrapped && (JSON_STRING_CONTENT.test(copy.source) || (!mustBeJson && fromLineStart));
    const outer = this.#best({ before, after }, '', staysJson);
    // The string's own quotation marks can go only if it is a whole value.
    const hasOwnQuotes = after.startsWith('\\');
    if (outer && outer.score - Number(mustBeJson) >= (inner?.score ?? -1))
      return this.#chosen(outer, fillsString || hasOwnQuotes);
    const chosen = this.#chosen(inner, hasOwnQuotes);
    return (
      chosen && { text: escapeJson(chosen.text), bare: chosen.bare || (fillsString && typeof this.#value !== 'string') }
    );
  }

  #chosen(likeness: CopyMatch | undefined, mayBeBare: boolean): Written | undefined {
    if (!likeness) return undefined;
    this.#lastCopied = this.#copies.indexOf(likeness.copy);
    return { text: likeness.copy.source, bare: mayBeBare && likeness.copy.sighting.quoted === true };
  }

  /**
   * Backslashes suit only the strings that they were written for, so they are copied with a whole line or by a tool
   * that edits. Passages that read alike are taken in their order.
   */
  #best(place: Surroundings, member: string, allowed?: (likeness: CopyMatch) => boolean): CopyMatch | undefined {
    const editing = EDITS.test(member);
    const quotes = quotesAt(place);
    const inCode = editing || quotes !== '';
    let best: CopyMatch | undefined;
    let bestRank = -1;
    for (const [index, copy] of this.#copies.entries()) {
      const likeness = likenessOf(copy, place, FINDS.test(member));
      // To find a value in a JSON file, an edit needs it as the file has it.
      if (!likeness || (editing && copy.unwrapped && copy.before + copy.after === '')) continue;
      if (allowed ? !allowed(likeness) : copy.source.includes('\\') && !editing && !likeness.fromLineStart) continue;
      // Words that were moved into a string need its escapes.
      const isMoved = !likeness.fromLineStart && quotes !== '' && copy.source === this.#text && quotesAt(copy) === '';
      if (isMoved && !editing) continue;
      const isNext = likeness.fromLineStart && index > this.#lastCopied;
      const isUsual = !likeness.fromLineStart && copy.source === this.#text && !inCode;
      const tieBreaks = [likeness.fromLineStart, copy.unwrapped !== inCode, isNext || isUsual];
      const rank = tieBreaks.reduce((sum, holds) => sum * 2 + Number(holds), likeness.score);
      if (rank > bestRank) [best, bestRank] = [likeness, rank];
    }
    return best;
  }

  /** The value in the first form that the schema takes, or else as it is. */
  #conforming(written: Written, { fits, description }: Site): Written {
    if (!fits) return written;
    const own = {
      text: JSON_STRING_CONTENT.test(written.text) ? JSON.parse(`"${written.text}"`) : this.#text,
      isNumber: written.bare,
    };
    const described = this.#label === 'DOB' ? describedForms(this.#text, description()) : [];
    if (described.length === 0 && fits(own, true)) return written;
    const spellings = new Set([this.#text, ...this.#copies.map(({ source }) => source)]);
    const forms = [...described, own, ...[...spellings].flatMap((text) => formsOf(this.#label, text))];
    const form = forms.find((each) => fits(each, true)) ?? forms.find((each) => fits(each, false));
    return form && form !== own ? { text: escapeJson(form.text), bare: form.isNumber } : written;
  }
}
