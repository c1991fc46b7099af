import { type Finding, mergeFindings } from '../finding.ts';
import { maskPlaceholders } from '../normalise.ts';
import { readEscapes } from '../reading/index.ts';
import { Code } from './code.ts';
import { KnownDates } from './dates.ts';
import { isDictionaryWord } from './dictionary.ts';
import { ExactValues } from './exact-values.ts';
import { Names } from './names.ts';
import { KnownNumbers } from './numbers.ts';
import { distinctivePartsOf } from './unspaced-names.ts';
import { hasUnspacedScript, wordsOf } from './words.ts';

const MAX_NAME_LENGTH = 128;
const IDENTIFIER = /^[A-Za-z_][A-Za-z_.]*$/;
const NAME_SEPARATOR = /[\s·・]+/;

/** Spreads values that were found once over later text. The time to search does not grow with their number. */
export class KnownValues {
  readonly #added = new Set<string>();
  readonly #names = new Names();
  readonly #exact = new ExactValues();
  readonly #dates = new KnownDates();
  readonly #numbers = new KnownNumbers();

  /** How many different values were added. */
  get size(): number {
    return this.#added.size;
  }

  add(label: string, value: string): void {
    const key = `${label} ${value}`;
    if (this.#added.has(key)) return;
    this.#added.add(key);

    if (label !== 'PERSON') {
      if (isDistinctive(value)) this.#exact.add(label, value);
      this.#numbers.add(label, value);
      if (label === 'DOB') this.#dates.add(value);
      // A credential is found as it was encoded, and may recur decoded.
      if (label === 'SECRET') this.add(label, readEscapes(value).text);
    } else if (hasUnspacedScript(value)) {
      const parts = value.split(NAME_SEPARATOR);
      for (const form of [value, parts.join(''), ...parts, ...distinctivePartsOf(value)]) {
        if (!hasUnspacedScript(form)) this.add(label, form);
        else if (form.length > 1) this.#exact.add(label, form);
      }
    } else if (value.length <= MAX_NAME_LENGTH) {
      this.#names.add(value);
    }
  }

  /** Sorted findings that do not overlap. `text` should have been through `readEscapes`. */
  find(text: string): Finding[] {
    if (this.#added.size === 0) return [];
    const masked = maskPlaceholders(text);
    const found = mergeFindings(
      this.#exact.find(masked),
      this.#numbers.find(masked),
      this.#dates.find(masked),
      this.#names.find(masked),
    );
    const code = new Code(text);
    return found.filter(({ start, end }) => {
      const value = text.slice(start, end);
      return !IDENTIFIER.test(value) || !code.holds(start, end, !wordsOf(value).every(isDictionaryWord));
    });
  }
}

/** A short number or a plain word, such as the password "postgres", would match text that has nothing to do with it. */
function isDistinctive(value: string): boolean {
  if (hasUnspacedScript(value)) return value.length >= 3;
  return value.length >= (/^[A-Za-z]+$/.test(value) ? 12 : 6);
}
