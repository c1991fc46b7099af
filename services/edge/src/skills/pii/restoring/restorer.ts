import type { RestoreChannel, Restorer, TextOrigin } from '@ace/formats';
import type { OnRecord } from '../on-record.ts';
import type { Schemas } from '../schemas/index.ts';
import { Channel, type RestoreProblem } from './channel.ts';
import { Said } from './said.ts';
import type { Spellings } from './spellings.ts';
import { Unmarking } from './unmarking.ts';

/** More than any model writes in one answer. An endless stream must not be kept. */
const MAX_KEPT_CHARS = 2 ** 20;
/** What keeping a text costs beyond its characters. */
const TEXT_OVERHEAD = 64;

export interface Restoring {
  /** Undefined where there is nothing to restore. */
  record: OnRecord | undefined;
  spellings: Spellings;
  schemas: Schemas | undefined;
  /** Whether a schema may have made the model mark a value. */
  unmarks?: boolean;
  warn(problem: RestoreProblem): void;
}

/** Turns the placeholders in one answer back into the caller's values. One that has no value stays as it is. */
export class PlaceholderRestorer implements Restorer {
  readonly #said: Said[] = [];
  readonly #restoring: Restoring;
  #room = MAX_KEPT_CHARS;

  constructor(restoring: Restoring) {
    this.#restoring = restoring;
  }

  /** The texts as the caller received them. None, if the answer was too long to keep. */
  get said(): readonly Said[] {
    return this.#room >= 0 ? this.#said : [];
  }

  mayRestore(text: string): boolean {
    const { record, spellings } = this.#restoring;
    return record !== undefined && text.search(spellings.whole) >= 0;
  }

  open(format: Said['format'], origin: TextOrigin = {}): RestoreChannel {
    const said = new Said(format);
    if (this.#keeps(TEXT_OVERHEAD)) this.#said.push(said);
    const { record, spellings, schemas, unmarks, warn } = this.#restoring;
    const schema =
      origin.tool === undefined && (format === 'json' || origin.aside) ? undefined : schemas?.of(origin.tool);
    const { ranByVendor } = origin;
    const channel = new Channel({ said, record, spellings, schema, warn, ranByVendor, keeps: this.#keeps });
    return unmarks ? new Unmarking(channel) : channel;
  }

  readonly #keeps = (chars: number): boolean => {
    this.#room -= chars;
    return this.#room >= 0;
  };
}
