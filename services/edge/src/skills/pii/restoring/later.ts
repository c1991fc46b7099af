import type { Restorer, Schema } from '@ace/formats';
import type { Keyring } from '@ace/runtime';
import type { Note } from '../note.ts';
import { Records } from '../records.ts';
import { Schemas } from '../schemas/index.ts';
import { PlaceholderRestorer } from './restorer.ts';
import { Spellings } from './spellings.ts';

/** Restores answers that come long after their requests, from the note that each request left. */
export class LaterAnswers {
  readonly #records: Records;
  readonly #outlines = new WeakMap<readonly Schema[], Schemas>();

  constructor(keyring: Keyring) {
    this.#records = new Records(keyring);
  }

  restorer(tenant: string, note: unknown, given?: readonly Schema[]): Restorer {
    const record = this.#records.empty(tenant);
    record.addSent(note as Note);
    if (given && !this.#outlines.has(given)) this.#outlines.set(given, new Schemas(given));
    const schemas = given && this.#outlines.get(given);
    return new PlaceholderRestorer({ record, spellings: new Spellings(record), schemas, unmarks: true, warn() {} });
  }
}
