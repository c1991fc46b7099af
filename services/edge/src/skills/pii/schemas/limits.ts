import { RE2JS } from 're2js';
import { z } from 'zod';

/** A JSON Schema, or Gemini's dialect of it, as a caller wrote it: any member may hold anything. */
export type SchemaObject = Record<string, unknown>;

/** A string, or the source of a number. */
export interface Scalar {
  text: string;
  isNumber: boolean;
}

/** A format that is not listed is taken as no limit. */
const FORMATS: Record<string, z.ZodType> = {
  date: z.iso.date(),
  'date-time': z.iso.datetime({ offset: true }),
  time: z.string().regex(/^\d\d:\d\d:\d\d/),
  duration: z.iso.duration(),
  email: z.email({ pattern: z.regexes.unicodeEmail }),
  'idn-email': z.email({ pattern: z.regexes.unicodeEmail }),
  hostname: z.hostname(),
  ipv4: z.ipv4(),
  ipv6: z.ipv6(),
  uri: z.url(),
  uuid: z.guid(),
};
const FORMAT_PATTERNS = new Map([
  ['date', '[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])'],
  ['email', "[A-Za-z0-9._%+'-]+@([A-Za-z0-9-]+[.])+[A-Za-z]+"],
]);
const ANCHORED = /^\^((?:\\.|\[\^|[^$^\\])*)\$$/;
/** Lookarounds and backreferences, which cannot run in linear time. */
const NOT_LINEAR = /\(\?<?[=!](?:\\.|[^()\\])*\)|(\\[1-9])|(\\.)/g;
const LIMITING = ['pattern', 'format', 'minLength', 'maxLength', 'min_length', 'max_length', 'enum', 'const'];

/** What one schema demands of a string or a number. */
export class SchemaLimits {
  readonly #schema: SchemaObject;
  /** Empty where the schema names none. */
  readonly #types: string[];
  /** Where it is not exact, it takes more than the schema's own. */
  #pattern: { linear: RE2JS | undefined; isExact: boolean } | undefined;

  constructor(schema: SchemaObject) {
    this.#schema = schema;
    this.#types = [schema.type ?? []].flat().map((type) => String(type).toLowerCase());
  }

  get takesNumbers(): boolean {
    return this.#types.includes('integer') || this.#types.includes('number');
  }

  get takesStrings(): boolean {
    return this.#types.length === 0 || this.#types.includes('string');
  }

  /** Whether it might take some value and not its placeholder. */
  get isNarrow(): boolean {
    return this.takesStrings ? LIMITING.some((key) => key in this.#schema) : this.takesNumbers;
  }

  /** Its strings as part of a pattern, where they can be put so. */
  get subpattern(): string | undefined {
    const { pattern, format } = this.#schema;
    if (pattern !== undefined) return ANCHORED.exec(String(pattern))?.[1];
    if (format !== undefined) return FORMAT_PATTERNS.get(String(format));
    const most = this.#bound(Infinity, 'maxLength', 'max_length');
    return `[^"]{${this.#bound(0, 'minLength', 'min_length')},${most === Infinity ? '' : most}}`;
  }

  get choices(): unknown[] | undefined {
    const { enum: choices, const: only } = this.#schema;
    return Array.isArray(choices) ? choices : only === undefined ? undefined : [only];
  }

  /** `inDoubt` is the verdict of a pattern that cannot be run in full. */
  accepts({ text, isNumber }: Scalar, inDoubt = true): boolean {
    const listed = this.choices?.some((choice) => String(choice) === text && (typeof choice === 'number') === isNumber);
    if (listed === false) return false;
    return isNumber ? this.#acceptsNumber(text) : this.acceptsShape(text, inDoubt);
  }

  /** Whether a string passes everything but the list of choices. */
  acceptsShape(text: string, inDoubt: boolean): boolean {
    const { length } = [...text];
    if (!this.takesStrings || length < this.#bound(0, 'minLength', 'min_length')) return false;
    if (length > this.#bound(Infinity, 'maxLength', 'max_length')) return false;
    const format = String(this.#schema.format);
    if (Object.hasOwn(FORMATS, format) && !FORMATS[format]?.safeParse(text).success) return false;
    if (typeof this.#schema.pattern !== 'string') return true;
    this.#pattern ??= linearFormOf(this.#schema.pattern);
    const { linear, isExact } = this.#pattern;
    return linear?.matcher(text).find() !== false && (isExact || inDoubt);
  }

  #acceptsNumber(text: string): boolean {
    const number = Number(text);
    return (
      (this.#types.length === 0 || this.takesNumbers) &&
      number >= this.#bound(-Infinity, 'minimum', 'exclusiveMinimum') &&
      number <= this.#bound(Infinity, 'maximum', 'exclusiveMaximum')
    );
  }

  /** Gemini takes numbers in quotes too. */
  #bound(otherwise: number, ...keys: string[]): number {
    const bound = keys.map((key) => Number.parseFloat(String(this.#schema[key]))).find((each) => !Number.isNaN(each));
    return bound ?? otherwise;
  }
}

function linearFormOf(pattern: string) {
  const looser = pattern.replace(NOT_LINEAR, (_, reference, escaped = '') => (reference ? '.*' : escaped));
  try {
    return { linear: RE2JS.compile(RE2JS.translateRegExp(looser)), isExact: looser === pattern };
  } catch {
    return { linear: undefined, isExact: false };
  }
}
