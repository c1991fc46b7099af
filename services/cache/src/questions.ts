import { type Keyring, openJson, sealJson } from '@ace/runtime';
import type { Stores, Table } from '@ace/stores';

interface Question {
  key: string;
  scope: string;
  text: string;
}

/** The sealed text of each question in the index, by its answer's key, for the verifier to read. */
export class Questions {
  readonly #table: Table;
  readonly #keyring: Keyring;

  constructor(stores: Pick<Stores, 'table'>, keyring: Keyring, bounds: { maxBytes: number; ttlSeconds: number }) {
    this.#table = stores.table('cache-questions', bounds);
    this.#keyring = keyring;
  }

  /** The index is not trusted to keep scopes apart: a question of another scope reads as absent. */
  async read(keys: string[], scope: string): Promise<(string | undefined)[]> {
    const found = await this.#table.getMany(keys);
    return found.map((sealed, index) => {
      const question = openJson<Question>(this.#keyring, sealed);
      return question?.scope === scope && question.key === keys[index] ? question.text : undefined;
    });
  }

  write(key: string, scope: string, text: string): Promise<void> {
    const value = sealJson(this.#keyring, { key, scope, text } satisfies Question);
    return this.#table.setMany([{ key, value }]);
  }
}
