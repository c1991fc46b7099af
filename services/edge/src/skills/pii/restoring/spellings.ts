// The ways in which a model writes a placeholder: without its brackets or label, escaped, in another case, or damaged.
import { isDictionaryWord } from '@ace/patterns';
import {
  BARE_DIGEST,
  DIGEST_PLACES,
  digestOf,
  joinParts,
  LABEL,
  LONGEST_DIGEST,
  LOWER_NAME_PART,
  labelOf,
  MAX_NAME_PARTS,
  PART_LABELS,
  PLACEHOLDER,
} from '@ace/patterns/placeholder';
import { LRUCache } from 'lru-cache';
import { withoutAccents } from '../identity.ts';
import { textOf } from '../note.ts';
import type { OnRecord } from '../on-record.ts';
import type { Said } from './said.ts';

interface Expressions {
  /** Global. Its groups are the opening bracket, the label in one of two places, the digest in one of two, a name's further parts, and the closing bracket. The last is a name in lower case. */
  whole: RegExp;
  /** Global. Matches the end of a text that more characters could turn into a match of `whole`, or change it. */
  unfinished: RegExp;
}

const ESCAPE = String.raw`\\{0,2}`;
const SEPARATOR = [ESCAPE, '[_-]'];
const ANY_DIGEST = `[A-Za-z\\d]{0,${LONGEST_DIGEST + 1}}`;
const FURTHER_PARTS = `(?:${SEPARATOR.join('')}[A-Za-z]{0,8}(?![A-Za-z\\d])){0,${MAX_NAME_PARTS - 1}}`;
const WORD_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;
const WORD_END = String.raw`(?![A-Za-z\d])`;
/** Backslashes before an opening bracket are its escape only if the closing one has them too. A path has them alone. */
const OPENING = String.raw`\\\\\[(?=[\w\\-]{1,96}\\\\\])|\\\[(?=[\w\\-]{1,96}[^\\]\\\])|\[|%5[Bb]`;
const CLOSING = String.raw`${ESCAPE}\]|%5[Dd]`;
/** A word of some language may equal one made-up word by chance, so in lower case it takes two, or an email's at-sign. */
const NAME_JOINT = '[._ -]';
const LOWER_NAME = `${LOWER_NAME_PART}(?:${NAME_JOINT}${LOWER_NAME_PART}${WORD_END}|(?=@))`;
const LOWER_NAME_BEGUN = new RegExp(`${WORD_START}([a-z]{1,7})(?=(${NAME_JOINT}[a-z]{0,7})?$)`, 'g');
const LONGEST_LOWER_NAME = 15;
/** Every spelling of a placeholder has a separator, a capital that starts a digest, or a name in lower case. */
export const MAY_HOLD_ONE = new RegExp(String.raw`[_-]|[A-Z][aeiouAEIOU\d]|${LOWER_NAME}`);
const LIKE_A_DIGEST = /^(?:[A-Z]\d+|[A-Z][a-z]+|(?=.*\d)[\da-f]{3,})$/;
const NUMBER_LIKE = /^[+(]?\d[\d ()./-]*$/;
const WELL_FORMED = new RegExp(`^${PLACEHOLDER.source}$`);

/** Among more words of names than this, some real word is often near one by chance. */
const MAX_COMPARED = 32;
const NAME_SIZED = /(?<![\p{L}\d])[A-Z][A-Za-z]{3,5}(?![\p{L}\d])/gu;

const OF_PARTS = Object.values(PART_LABELS);

const compiled = new LRUCache<string, Expressions>({ max: 256 });

const eitherCase = (character: string) =>
  character === '_' ? SEPARATOR : [`[${character}${character.toLowerCase()}]`];
const anyStart = (atoms: string[]) => atoms.map((atom) => (atom === ESCAPE ? atom : `(?:${atom}|$)`)).join('');

function compile(labels: string[], hasNumbers: boolean): Expressions {
  const names = labels.map((label) => [...[...label].flatMap(eitherCase), ...SEPARATOR]);
  const known = names.map((atoms) => atoms.join('')).join('|') || '(?!)';
  const begun = `(?:${[...names.map((atoms) => anyStart(atoms) + ANY_DIGEST), ...DIGEST_PLACES.flatMap((places) => [anyStart(places), anyStart(places.slice(0, -2))])].join('|')})`;
  const closing = `(?:${ESCAPE}|%5?)`;
  const opened = String.raw`\\{1,2}|${ESCAPE}\[(?:${LABEL}:? ?${ANY_DIGEST}${FURTHER_PARTS}${closing})?|%5?|(?:${ESCAPE}\[|%5[Bb]|${WORD_START}(?!$))${begun}${FURTHER_PARTS}${closing}`;
  return {
    whole: new RegExp(
      `(?:(${OPENING})|${WORD_START})(?:(?:(${known})|(?<=\\[)(${LABEL}_|(?:${labels.join('|') || '(?!)'}):? ))(${ANY_DIGEST})|(${BARE_DIGEST}))${WORD_END}(${FURTHER_PARTS})(${CLOSING})?|${WORD_START}(?=(${LOWER_NAME}))[a-z]+`,
      'g',
    ),
    // The quotation marks around a number go, so the first must wait.
    unfinished: new RegExp(
      hasNumbers ? String.raw`(?:\\{0,15}"(?:${opened})?|\\{1,15}|${opened})$` : `(?:${opened})$`,
      'g',
    ),
  };
}

export interface PlaceholderReading {
  /** Undefined for what is meant as a placeholder, and fits no value or several. */
  placeholder: string | undefined;
  length: number;
  /** The label that it was written with, if that tells a name's parts apart. */
  partLabel?: string | undefined;
  /** Gives a name the case that the model gave its made-up words. */
  restyle?: ((name: string) => string) | undefined;
}

/** Recognises the placeholders of one conversation. */
export class Spellings {
  readonly whole: RegExp;
  readonly #unfinished: RegExp;
  /** Every start of a name's digests. */
  #nameStarts: Set<string> | undefined;
  readonly #record: OnRecord | undefined;
  readonly #byLabel: Map<string, string[]>;
  readonly #labels: string[];

  constructor(record: OnRecord | undefined) {
    this.#record = record;
    this.#byLabel = Map.groupBy(record?.values.keys().filter((each) => !digestOf(each).includes('_')) ?? [], labelOf);
    const labels = [...this.#byLabel.keys(), ...(this.#byLabel.has('PERSON') ? OF_PARTS : [])];
    this.#labels = labels.sort((a, b) => b.length - a.length || a.localeCompare(b));
    const hasNumbers = record?.values.values().some((value) => value && NUMBER_LIKE.test(textOf(value))) ?? false;
    const key = `${labels} ${hasNumbers}`;
    const expressions = compiled.get(key) ?? compile(labels, hasNumbers);
    compiled.set(key, expressions);
    this.whole = expressions.whole;
    this.#unfinished = expressions.unfinished;
  }

  /** Where, at `from` or later, more characters could make or change a match of `whole`. Otherwise the text's length. */
  unfinishedFrom(text: string, from: number): number {
    this.#unfinished.lastIndex = from;
    const index = this.#unfinished.exec(text)?.index ?? text.length;
    const names = this.#byLabel.get('PERSON');
    if (!names) return index;
    // Most words begin like some made-up word, so only those of this conversation are waited for.
    this.#nameStarts ??= new Set(
      names.map(digestOf).flatMap((word) => [...word].map((_, at) => word.slice(0, at + 1))),
    );
    LOWER_NAME_BEGUN.lastIndex = Math.max(from, text.length - LONGEST_LOWER_NAME);
    for (let begun = LOWER_NAME_BEGUN.exec(text); begun && begun.index < index; begun = LOWER_NAME_BEGUN.exec(text)) {
      const [, word = '', rest] = begun;
      if (rest ? this.#namePart(word) : this.#nameStarts.has(word)) return begun.index;
    }
    return index;
  }

  /**
   * What a match of `whole` stands for, or undefined if it is other text. `cutOff` says that the text ended there, and
   * `previous` is how the placeholder before it was written.
   */
  read(match: RegExpExecArray, cutOff: boolean, previous = ''): PlaceholderReading | undefined {
    const [spelling, opening, known, other, labelled, alone, further = '', closing = '', lowerName] = match;
    if (lowerName) return this.#readLower(lowerName);
    const standsAlone = alone !== undefined && !opening;
    const isCut = cutOff && opening !== undefined && !closing;
    // Beside a word with no label, one bracket is the model's own, unless it closes a label's as in [PERSON Kavat Melum].
    if (alone && opening && !closing && !isCut) return undefined;
    const takesClosing = !standsAlone || /^\[[^\]]*$/.test(previous);
    const writtenLabel = (known ?? other)?.replaceAll('\\', '').replaceAll('-', '_').slice(0, -1).toUpperCase();
    const digest = labelled ?? alone ?? '';
    const exact = this.#record?.withDigest(digest);
    // A tenant's own rule may have such a label too.
    const partLabel = OF_PARTS.find((each) => each === writtenLabel && each !== labelOf(exact ?? ''));
    const label = partLabel ? 'PERSON' : writtenLabel;
    // Under another value's label, a digest is the model's guess at that person's phone or email.
    let first = exact && (!known || labelOf(exact) === label) ? exact : undefined;
    if (!first && label) {
      const isMeant = known
        ? (opening || known.startsWith(label.charAt(0))) &&
          (isCut || LIKE_A_DIGEST.test(digest) || OF_PARTS.includes(`${label}_${digest}`))
        : false;
      if (!isMeant && !WELL_FORMED.test(spelling)) return undefined;
      first = exact ? undefined : this.#onlyFit(label, digest, isCut && !further);
      if (!first && opening) return { placeholder: undefined, length: spelling.length };
    }
    if (!first) return undefined;

    const parts = [first];
    let length = spelling.length - closing.length - further.length;
    for (const [written, word = ''] of labelOf(first) === 'PERSON' ? further.matchAll(/\\*[_-]([A-Za-z]*)/g) : []) {
      const known = this.#record?.withDigest(word);
      const part = known ?? (word.length > (opening ? 0 : 3) ? this.#onlyFit('PERSON', word, isCut) : undefined);
      if (part && labelOf(part) === 'PERSON') parts.push(part);
      else if (word || !isCut) break;
      length += written.length;
    }
    const isWhole = length === spelling.length - closing.length;
    if (!isWhole && opening && closing) return { placeholder: undefined, length: spelling.length };
    if (standsAlone && parts.length === 1 && this.#record?.lookalikes.has(digest.toLowerCase())) return undefined;
    return {
      placeholder: parts.length > 1 ? joinParts(parts) : first,
      length: isWhole && takesClosing ? spelling.length : length,
      partLabel,
      restyle: standsAlone && /^[A-Z]+$/.test(digest) ? (name) => name.toUpperCase() : undefined,
    };
  }

  /** As in a user name or an email address, which have no accents or apostrophes. */
  #readLower(written: string): PlaceholderReading | undefined {
    const parts = written.split(/[^a-z]/).map((word) => this.#namePart(word));
    if (!parts.every((part) => part !== undefined)) return undefined;
    const joint = /[^a-z]/.exec(written)?.[0] ?? '';
    const plain = (name: string) => withoutAccents(name).replace(/['’]/g, '').replaceAll(' ', joint);
    return {
      placeholder: joinParts(parts),
      length: written.length,
      restyle: (name) => (joint === ' ' ? name : plain(name)).toLowerCase(),
    };
  }

  #namePart(word: string): string | undefined {
    const placeholder = this.#record?.withDigest(word);
    return placeholder && labelOf(placeholder) === 'PERSON' ? placeholder : undefined;
  }

  #onlyFit(label: string, digest: string, isCut: boolean): string | undefined {
    const [only, other] = (this.#byLabel.get(label) ?? []).filter((each) =>
      fits(digest.toLowerCase(), digestOf(each), isCut),
    );
    return other ? undefined : only;
  }

  /** Whether a word is one letter off a name's made-up word. It would pass for a real name. */
  holdsGarbledName(said: Said): boolean {
    const digests = this.#byLabel.get('PERSON') ?? [];
    if (digests.length === 0 || digests.length > MAX_COMPARED) return false;
    const words = new Set(said.ownWords.match(NAME_SIZED)?.map((word) => word.toLowerCase()));
    const isStranger = (word: string) => !isDictionaryWord(word) && !this.#record?.lookalikes.has(word);
    return digests
      .map(digestOf)
      .some((digest) => words.values().some((word) => isNear(word, digest) && isStranger(word)));
  }

  /** Whether a text that has ended stops inside a placeholder's label. */
  endsInLabel(text: string): boolean {
    const begun = /\[([A-Z][A-Z\d_]{2,63})$/.exec(text)?.[1];
    return begun !== undefined && this.#labels.some((label) => label.startsWith(begun));
  }
}

/**
 * Whether a digest lost its end or one character, gained one, or had two swapped. One character for another is not
 * damage: that is how a model makes up a placeholder for someone new.
 */
function fits(written: string, digest: string, isCut: boolean): boolean {
  if (digest.startsWith(written)) return isCut || written.length * 2 > digest.length;
  let at = 0;
  while (written[at] === digest[at]) at++;
  const [rest, wanted] = [written.slice(at), digest.slice(at)];
  return (
    rest === wanted.slice(1) ||
    rest.slice(1) === wanted ||
    rest === wanted.charAt(1) + wanted.charAt(0) + wanted.slice(2)
  );
}

function isNear(word: string, digest: string): boolean {
  const differing = [...word].filter((letter, at) => letter !== digest[at]);
  return fits(word, digest, false) || (word.length === digest.length && differing.length === 1);
}
