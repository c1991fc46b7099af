import type { SkillName } from '@ace/config';
import type { RequestView } from '@ace/formats';
import type { Keyring } from '@ace/runtime';
import type { Stores } from '@ace/stores';
import { type Chain, Chains, type KnownChain } from './chain.ts';
import type { Held } from './held-state.ts';
import type { TurnRecord } from './record.ts';
import { SealedRecords, type TableKind } from './sealed-records.ts';
import { previousHeadOf, Sheet } from './sheet.ts';

/** The longest vendor prompt cache lasts a day. */
export const LEDGER_TTL_SECONDS = 26 * 3600;
/** Room for about 70,000 turns. A conversation that does not fit has every record fetched again on each request. */
const LOCAL_BYTES = 56 * 2 ** 20;
const TURNS: TableKind<TurnRecord> = {
  name: 'ledger',
  version: 2,
  ttlSeconds: LEDGER_TTL_SECONDS,
  share: 32,
  upgrade: withNotes,
};

/** In version 1 the note of `pii_ner` was its values alone. */
function withNotes(stored: unknown): TurnRecord {
  const record = stored as TurnRecord;
  const layers = record.layers.map((layer) =>
    layer.skill === 'pii_ner' ? { ...layer, note: { values: layer.note } } : layer,
  );
  return { ...record, layers };
}

/** The record of how each turn went upstream, so that it goes the same way again from any replica. */
export class Ledger {
  readonly #chains: Chains;
  /** Shadow skills keep their own book of what they would have sent. */
  readonly #books: Record<'prod' | 'shadow', SealedRecords<TurnRecord>>;

  /** `throughSystem`: names found in the system prompt shape the turns after it. */
  constructor(stores: Stores, keyring: Keyring, throughSystem: boolean) {
    this.#chains = new Chains(keyring, throughSystem);
    this.#books = {
      prod: new SealedRecords(stores, keyring, TURNS, LOCAL_BYTES),
      shadow: new SealedRecords(stores, keyring, { ...TURNS, name: 'shadow-ledger', share: 4 }),
    };
  }

  /** The same words after different vendor-held history are a different turn. */
  chain(
    tenant: string,
    view: RequestView,
    held: readonly Held[],
    withFiles = false,
    known?: KnownChain,
  ): Promise<Chain> {
    const scope = JSON.stringify([tenant, ...held.flatMap(({ file, notes }) => (file ? [] : [notes]))]);
    // A file counts from the turn that names it, so that the turns before keep their records.
    const uploads = held.flatMap(({ file }) => file?.id ?? []);
    return this.#chains.of(scope, view, withFiles, uploads, known);
  }

  async open(book: 'prod' | 'shadow', chain: Chain, view: RequestView, order: readonly SkillName[]): Promise<Sheet> {
    const sheet = new Sheet(this.#books[book], chain, view, order);
    await sheet.load();
    return sheet;
  }

  /** For a request that no skill reads. Where its history last went as it came, only the newest turns need pages. */
  async openForRelay(chain: Chain, view: RequestView): Promise<Sheet> {
    const head = previousHeadOf(view.turns);
    const isUnedited = (key: string, index: number) => {
      const record = this.#books.prod.local(key)?.value;
      return record ? record.print[1] === 0 && !record.print[3] : index > 0;
    };
    const from = head > 0 && chain.turns.slice(head).every(isUnedited) ? head : 0;
    const sheet = new Sheet(this.#books.prod, chain, view, [], from);
    await sheet.load();
    return sheet;
  }
}
