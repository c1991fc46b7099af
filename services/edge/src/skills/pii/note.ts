/** A value that was only ever seen as a JSON number is marked as one. */
export type Value = string | { number: string };

export const textOf = (value: Value): string => (typeof value === 'string' ? value : value.number);

/** How much of the text on each side of a placeholder a sighting keeps, and how much for JSON with its escapes. */
export const [SIGHTING_CHARS, JSON_SIGHTING_CHARS] = [32, 64];

/** One place where a value stood: its own bytes, between the redacted text that the model saw around it. */
export interface Sighting {
  before: string;
  source: string;
  after: string;
  /** The text as a whole was JSON. */
  inJson?: true;
  /** It was a number, and the quotation marks on both sides are ours. */
  quoted?: true;
}

/** What `pii_ner` keeps of a turn, or of history that the vendor holds. */
export interface Note {
  /** By placeholder. Null marks one that stood for two values, which is never restored. */
  values: Record<string, Value | null>;
  /** People's names as they were found, before each part got a placeholder of its own. */
  names?: string[];
  /** The placeholder of each initial, by what it abbreviates, such as `m. gonzalez`. */
  initials?: Record<string, string>;
  /** By placeholder, in the order of the text. */
  sightings?: Record<string, Sighting[]>;
  /** What was found and left in clear, because the unscanned system prompt or tools carry it. */
  clear?: Found[];
  /** The turn's own words that look like a digest. In an answer, such a word alone means itself. */
  lookalikes?: string[];
  /** Of a system prompt: it speaks of first names or surnames, so the turns show the parts of a name apart. */
  speaksOfParts?: true;
}

export type Found = [label: string, text: string];
