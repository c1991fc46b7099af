import { digestOf, isReleased, labelOf, placeholderOf, splitParts } from '@ace/patterns/placeholder';
import { hasAccents, identityOf, isBetterSpelling, isInitial, isSameValue } from './identity.ts';
import { abbreviationOf, type NamePart, nameOf, partsOf, shortFormOf } from './name-parts.ts';
import { type Found, type Note, type Sighting, textOf, type Value } from './note.ts';

/** A keyed digest, as hex, of a value's identity. Each attempt gives another. */
export type Digester = (identity: string, attempt: number) => string;

const HELD_SIGHTINGS = 16;

export interface PlacedPart extends NamePart {
  placeholder: string;
  /** For an initial, its key in a note's `initials`. */
  initialOf?: string;
}

/** The values of one conversation, and the placeholder of each. No two values share one. */
export class OnRecord {
  /** By placeholder, each in its best spelling. */
  readonly values = new Map<string, Value | null>();
  readonly names = new Set<string>();
  readonly lookalikes = new Set<string>();
  /** The notes whose placeholders another value had taken, or whose values go by another here. */
  readonly atOdds = new Set<Note>();
  readonly #notes: Note[] = [];
  readonly #digester: Digester;
  readonly #byDigest = new Map<string, string>();
  readonly #byIdentity = new Map<string, string[]>();
  /** Placeholders that ACE 0.1 sent, by their exact value. A whole name had one. */
  readonly #released = new Map<string, string>();
  /** For "m. gonzalez" or "maria g.": the words that the initial may stand for, by identity, and the placeholder that it has. */
  readonly #spelledOut = new Map<string, Map<string, string>>();
  readonly #abbreviated = new Map<string, string>();
  #sightings: Map<string, Sighting[]> | undefined;

  constructor(digester: Digester) {
    this.#digester = digester;
  }

  /** A turn's note, whose placeholders have been sent and cannot change. */
  addSent(note: Note): void {
    this.#keep(note);
    for (const [placeholder, value] of Object.entries(note.values)) this.#add(placeholder, value);
    this.#addNames(note);
  }

  /** The note of a system prompt, which many conversations share. Where it disagrees with this one, it gives way. */
  addShared(note: Note): void {
    this.#keep(note);
    for (const [placeholder, value] of Object.entries(note.values)) {
      if (value === null || splitParts(placeholder).length > 1) continue;
      const [label, text] = [labelOf(placeholder), textOf(value)];
      const holder = this.#byDigest.get(digestOf(placeholder));
      const known = holder && this.values.get(holder);
      const fits = holder
        ? holder === placeholder && known && isSameValue(label, textOf(known), text)
        : !this.find(label, text);
      if (!fits) this.atOdds.add(note);
      this.#add(fits ? placeholder : this.placeholderFor(label, text), value);
    }
    const names = this.atOdds.has(note)
      ? []
      : Object.entries(note.values).filter(([placeholder]) => splitParts(placeholder).length > 1);
    for (const [placeholder, value] of names) this.#add(placeholder, value);
    this.#addNames(note);
  }

  /** Whole names, and every other value. */
  *found(): Generator<Found> {
    for (const name of this.names) yield ['PERSON', name];
    yield* otherThanNames(this.values);
  }

  /** All of it as one note, for history that leaves the request. Only places that decide a spelling are kept. */
  asNote(): Note {
    const deciding = [...this.values.keys()].filter((placeholder) => this.hasVariants(placeholder));
    return {
      values: Object.fromEntries(this.values),
      names: [...this.names],
      lookalikes: [...this.lookalikes],
      initials: Object.fromEntries(this.#abbreviated),
      sightings: Object.fromEntries(
        deciding.map((placeholder) => [placeholder, this.sightingsOf(placeholder).slice(-HELD_SIGHTINGS)]),
      ),
    };
  }

  /** Whether a value was ever written otherwise than in its best spelling. */
  hasVariants(placeholder: string): boolean {
    const value = this.values.get(placeholder);
    return !!value && this.sightingsOf(placeholder).some(({ source, quoted }) => quoted || source !== textOf(value));
  }

  /** The model may also put a name together from parts that it saw apart. */
  valueFor(placeholder: string): Value | null | undefined {
    if (this.values.has(placeholder)) return this.values.get(placeholder);
    const parts = splitParts(placeholder).map((part) => this.values.get(part));
    return parts.every((part) => typeof part === 'string') ? nameOf(parts) : undefined;
  }

  withDigest(digest: string): string | undefined {
    return this.#byDigest.get(digest.toLowerCase());
  }

  sightingsOf(placeholder: string): Sighting[] {
    if (!this.#sightings) {
      const all = this.#notes.flatMap(({ sightings = {} }) => Object.entries(sightings));
      const grouped = [...Map.groupBy(all, ([each]) => each)];
      this.#sightings = new Map(grouped.map(([each, lists]) => [each, lists.flatMap(([, list]) => list)]));
    }
    return this.#sightings.get(placeholder) ?? [];
  }

  /** Makes a name known before any is given placeholders, so that an initial is tied only to the one name that fits. */
  addName(name: string): void {
    if (this.names.has(name)) return;
    this.names.add(name);
    const parts = partsOf(name);
    const [abbreviation, shortForm] = [abbreviationOf(name, parts), shortFormOf(name, parts)];
    if (abbreviation) this.#addSpelledOut(abbreviation.key, abbreviation.given.text);
    if (shortForm) this.#addSpelledOut(shortForm.key, shortForm.surname.text);
  }

  /** The stretches of a name that each get a placeholder, with that placeholder. */
  placeholdersForName(name: string): PlacedPart[] {
    const released = this.#released.get(name);
    if (released) return [{ start: 0, end: name.length, label: 'PERSON', text: name, placeholder: released }];
    const parts = partsOf(name);
    const { given, key = '' } = abbreviationOf(name, parts) ?? {};
    return parts.map((part) => {
      if (isInitial(part.text)) {
        const shortForm = shortFormOf(name, parts);
        const isSurname = part === shortForm?.surname && !this.#spelledOut.has(key) && this.#onlyWord(shortForm.key);
        const initialOf = isSurname ? shortForm.key : part === given ? key : identityOf('PERSON', part.text);
        return { ...part, placeholder: this.#forInitial(part.text, initialOf), initialOf };
      }
      const abbreviated = part === given && this.#onlyWord(key) && this.#abbreviated.get(key);
      return {
        ...part,
        placeholder: abbreviated ? this.#add(abbreviated, part.text) : this.placeholderFor('PERSON', part.text),
      };
    });
  }

  find(label: string, text: string): string | undefined {
    const isSame = (placeholder: string) => {
      const known = this.values.get(placeholder);
      return known && isSameValue(label, textOf(known), text);
    };
    return this.#released.get(text) ?? this.#byIdentity.get(identityOf(label, text))?.find(isSame);
  }

  /** The same in every conversation, unless another value of this one has it already. */
  placeholderFor(label: string, text: string): string {
    const known = this.find(label, text);
    // Once a name has been seen with its accents, it takes no others.
    if (known && !(label === 'PERSON' && hasAccents(text))) return known;
    return this.#add(known ?? this.#unused(label, identityOf(label, text)), text);
  }

  /** For inputs that are embedded one by one: a value must read as it does in any other request. */
  usualPlaceholder(label: string, text: string): string {
    return placeholderOf(label, this.#digester(identityOf(label, text), 0), 0);
  }

  #unused(label: string, identity: string): string {
    for (let attempt = 0; ; attempt++) {
      const placeholder = placeholderOf(label, this.#digester(identity, attempt), attempt);
      if (!this.#byDigest.has(digestOf(placeholder))) return placeholder;
    }
  }

  /** An initial and the only word that it can stand for share a placeholder, whichever came first. */
  #forInitial(initial: string, key: string): string {
    const word = this.#onlyWord(key);
    const placeholder =
      this.#abbreviated.get(key) ?? (word ? this.placeholderFor('PERSON', word) : this.#unused('PERSON', key));
    this.#abbreviated.set(key, placeholder);
    return this.#add(placeholder, initial);
  }

  #addSpelledOut(key: string, word: string): void {
    if (isInitial(word)) return;
    this.#spelledOut.set(key, (this.#spelledOut.get(key) ?? new Map()).set(identityOf('PERSON', word), word));
  }

  #onlyWord(key: string): string | undefined {
    const [only, other] = this.#spelledOut.get(key)?.values() ?? [];
    return other ? undefined : only;
  }

  #keep(note: Note): void {
    this.#notes.push(note);
    for (const word of note.lookalikes ?? []) this.lookalikes.add(word);
  }

  #addNames(note: Note): void {
    for (const name of namesIn(note)) this.addName(name);
    for (const [key, placeholder] of Object.entries(note.initials ?? {})) {
      if (!this.atOdds.has(note) && !this.#abbreviated.has(key)) this.#abbreviated.set(key, placeholder);
    }
  }

  #add(placeholder: string, value: Value | null): string {
    const label = labelOf(placeholder);
    this.values.set(placeholder, mergeValue(label, this.values.get(placeholder), value));
    this.#byDigest.set(digestOf(placeholder), placeholder);
    if (value === null) return placeholder;
    const text = textOf(value);
    if (isReleased(placeholder)) this.#released.set(text, placeholder);
    else if (label !== 'PERSON' || (!isInitial(text) && splitParts(placeholder).length === 1)) {
      const identity = identityOf(label, text);
      const known = this.#byIdentity.get(identity) ?? [];
      if (!known.includes(placeholder)) this.#byIdentity.set(identity, [...known, placeholder]);
    }
    return placeholder;
  }
}

/** What a placeholder stands for once it has been seen for `value` too. */
export function mergeValue(label: string, known: Value | null | undefined, value: Value | null): Value | null {
  if (known === undefined) return value;
  if (known === null || value === null || !isSameValue(label, textOf(known), textOf(value))) return null;
  if (typeof known !== 'string') return textOf(known) === value ? value : known;
  return isBetterSpelling(label, textOf(value), known) ? value : known;
}

/** ACE 0.1 listed no names, since each was a value. */
function namesIn({ names, values }: Note): string[] {
  const isName = (placeholder: string) => isReleased(placeholder) && labelOf(placeholder) === 'PERSON';
  return (
    names ??
    Object.entries(values).flatMap(([placeholder, value]) => (value && isName(placeholder) ? textOf(value) : []))
  );
}

function* otherThanNames(values: Iterable<[string, Value | null]>): Generator<Found> {
  for (const [placeholder, value] of values) {
    const label = labelOf(placeholder);
    if (value !== null && label !== 'PERSON') yield [label, textOf(value)];
  }
}

/** All that was found in a turn, hidden or not. */
export function foundIn(note: Note): Found[] {
  const names = namesIn(note).map((name): Found => ['PERSON', name]);
  return [...names, ...otherThanNames(Object.entries(note.values)), ...(note.clear ?? [])];
}
