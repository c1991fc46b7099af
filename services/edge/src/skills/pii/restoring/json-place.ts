import { unescapeJson } from '../quoting.ts';
import type { MembersAt } from '../schemas/outline.ts';

const KEPT_CHARS = 1024;
const MAX_DEPTH = 256;
/** A member that chooses a union's branch is among an object's first. */
const KEPT_MEMBERS = 8;
/** What JSON has between its strings and brackets: numbers, `true`, `false` and `null`. */
const BETWEEN_STRINGS = /[\s\d:+.Eaeflnrstu-]/;
const STRING_MARK = /["\\]/g;

/** Follows a JSON text as it is written, to say where its end lies. */
export class JsonPlace {
  /** The members' names and the elements' indexes that lead here. */
  readonly path: (string | number)[] = [];
  /** False once a text that was not declared as JSON has shown that it is not. */
  isJson = true;
  inString = false;
  inKey = false;
  readonly #declared: boolean;
  /** The end of the open string, as written. */
  #string = '';
  #escaping = false;
  /** For each step of the path, the members so far, with those values that are strings, as written. */
  readonly #earlier: Map<unknown, string | undefined>[] = [];

  constructor(declared: boolean) {
    this.#declared = declared;
  }

  /** The open string so far, decoded. */
  get text(): string {
    return unescapeJson(this.#string);
  }

  /** The nearest member's name. */
  get member(): string | undefined {
    return this.path.findLast((step) => typeof step === 'string');
  }

  readonly membersAt: MembersAt = (depth) => this.#earlier[depth] ?? [];

  /** A placeholder, whose brackets are not JSON's. */
  skip(placeholder: string): void {
    if (this.inString) this.#string += placeholder;
    else if (this.path.length === 0 && !this.#declared) this.isJson = false;
  }

  read(text: string): void {
    for (let at = 0; at < text.length && this.isJson; at++) {
      if (this.inString) at = this.#readString(text, at);
      else this.#readMark(text[at] as string);
    }
    if (this.#string.length > 2 * KEPT_CHARS) this.#string = this.#string.slice(-KEPT_CHARS);
  }

  /** Returns the offset of the last character that it took. */
  #readString(text: string, from: number): number {
    STRING_MARK.lastIndex = this.#escaping ? from + 1 : from;
    const end = STRING_MARK.exec(text)?.index ?? text.length;
    this.#escaping = text[end] === '\\';
    this.#string += text.slice(from, this.#escaping ? end + 1 : end);
    if (text[end] === '"') {
      const earlier = this.#earlier.at(-1);
      if (this.inKey) this.path[this.path.length - 1] = this.text;
      if (earlier && earlier.size < KEPT_MEMBERS) earlier.set(this.path.at(-1), this.inKey ? undefined : this.#string);
      this.inString = false;
      this.inKey = false;
    }
    return end;
  }

  #readMark(mark: string): void {
    const { path } = this;
    const last = path.at(-1);
    if (mark === '{' || mark === '[') {
      this.isJson = path.push(mark === '{' ? '' : 0) <= MAX_DEPTH;
      this.#earlier.push(new Map());
      this.inKey = mark === '{';
    } else if (last === undefined && !this.#declared) this.isJson = /\s/.test(mark);
    else if (mark === '"') {
      this.inString = true;
      this.#string = '';
    } else if (mark === '}' || mark === ']') {
      path.pop();
      this.#earlier.pop();
      this.inKey = false;
    } else if (mark === ',' && typeof last === 'number') path[path.length - 1] = last + 1;
    else if (mark === ',') this.inKey = last !== undefined;
    else this.isJson = this.#declared || BETWEEN_STRINGS.test(mark);
  }
}
