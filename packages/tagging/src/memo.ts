import { type CallContext, type Keyring, type Priority, unlessSlow } from '@ace/runtime';
import type { Table } from '@ace/stores';
import { LRUCache } from 'lru-cache';
import type { Entity } from './model.ts';

const FORMAT_VERSION = 1;

export interface SharedJob {
  priority: Priority;
  units: number;
  chars: number;
  /** Its model time, or undefined if it was dropped or failed. */
  done: Promise<number | undefined>;
}

/** The text of one slice, shared by every call in this process that needs it. */
export interface Work {
  readonly key: string;
  readonly text: string;
  holders: number;
  entities?: Entity[] | undefined;
  job?: SharedJob | undefined;
}

/**
 * What the model has found, as offsets and labels under keyed digests: all of it in this process, and what was costly
 * to find in a table that replicas share. A failing store only loses the memory.
 */
export class Memo {
  readonly #table: Table | undefined;
  readonly #local: LRUCache<string, Entity[]> | undefined;
  readonly #keyring: Keyring;
  readonly #version: string;
  readonly #held = new Map<string, Work>();

  /** With no entries, only calls that overlap in time share their work. */
  constructor(table: Table | undefined, entries: number, keyring: Keyring, modelVersion: string) {
    this.#table = table;
    this.#local = entries > 0 ? new LRUCache({ maxSize: entries, sizeCalculation: () => 1 }) : undefined;
    this.#keyring = keyring;
    this.#version = modelVersion;
  }

  /** Each hold needs a `release`. */
  hold(tenant: string, text: string): Work {
    const key = this.#keyring.digest('tagging memo', tenant, this.#version, text);
    const work = this.#held.get(key) ?? { key, text, holders: 0, entities: this.#local?.get(key) };
    work.holders++;
    this.#held.set(key, work);
    return work;
  }

  release(works: Work[]): void {
    for (const work of works) if (--work.holders === 0) this.#held.delete(work.key);
  }

  /** Fills in what the table knows. */
  async recall(works: Work[], context: CallContext): Promise<void> {
    const unknown = [...new Set(works)].filter((work) => !work.entities);
    if (!this.#table || unknown.length === 0) return;
    const reading = this.#table.getMany(unknown.map((work) => work.key)).then((records) => records.map(decode));
    const found = await unlessSlow(reading, context);
    for (const [index, work] of unknown.entries()) work.entities ??= found?.[index];
  }

  /** Keeps a job's results. Its works are held until they are written, even if every call has given up by then. */
  async keep(works: Work[], job: Promise<{ output: Entity[][] }>, shared: boolean): Promise<void> {
    for (const work of works) work.holders++;
    try {
      const found = (await job).output.map((entities, index) => ({ key: (works[index] as Work).key, entities }));
      for (const { key, entities } of found) this.#local?.set(key, entities);
      if (shared) await this.#table?.setMany(found.map(({ key, entities }) => ({ key, value: encode(entities) })));
    } catch {
      // The pool and the store each report their own failures.
    }
    this.release(works);
  }
}

type MemoRecord = [version: number, ...entities: [start: number, end: number, label: string][]];

function encode(entities: Entity[]): Buffer {
  return Buffer.from(JSON.stringify([FORMAT_VERSION, ...entities.map(({ start, end, label }) => [start, end, label])]));
}

function decode(record: Buffer | undefined): Entity[] | undefined {
  if (!record) return undefined;
  const [version, ...entities]: MemoRecord = JSON.parse(record.toString());
  return version === FORMAT_VERSION ? entities.map(([start, end, label]) => ({ start, end, label })) : undefined;
}
