// Takes the parts of an upload through the phases of a live request, short of the vendor's call.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SkillName } from '@ace/config';
import type { Flight } from '../accounting/finaliser.ts';
import { Tab } from '../accounting/tab.ts';
import { AceError } from '../errors.ts';
import type { Held } from '../ledger/held-state.ts';
import type { Parts } from '../pipeline/parts.ts';
import { type Read, read } from '../pipeline/read.ts';
import { type Rewritten, rewrite } from '../pipeline/rewrite.ts';
import { type Caller, openExchange } from '../request/exchange.ts';
import { LateWork } from '../request/late-work.ts';
import type { Route } from '../request/route.ts';
import { Notes } from '../request/trace.ts';

/** A busy service is waited for much longer than one that cannot be reached. */
const TRIES = { busy: 20, unavailable: 4 };
/** One line in this many soon teaches the memos what the lines share, and all would push out what live requests left. */
const MEMOISED_ONE_IN = 64;

export interface Passed {
  flight: Flight;
  read: Read;
  rewritten: Rewritten;
  /** What restores its answer. Undefined where nothing was hidden. */
  notes: Held['notes'] | undefined;
}

/** The phases as they apply to the parts of one upload, whose trace gets the sum of their stages. */
export class Phases {
  readonly #parts: Parts;
  readonly #upload: Flight;
  readonly #caller: Caller;
  #passes = 0;

  /** Of the skills in prod, only those that `applies` run, and none runs in shadow. */
  constructor(parts: Parts, upload: Flight, applies: (skill: SkillName) => boolean) {
    const { caller } = upload.exchange;
    const skills = Object.entries(caller.skills).map(([name, skill]) => [
      name,
      skill.mode === 'prod' && applies(name as SkillName) ? skill : { ...skill, mode: 'off' },
    ]);
    this.#parts = parts;
    this.#upload = upload;
    this.#caller = { ...caller, skills: Object.fromEntries(skills) };
  }

  read(route: Route, body: Buffer): Promise<Read> {
    return read(this.#parts, this.#flightOf(route, body));
  }

  /** A stage that is cut short is run again. `adjust` may add to what the skills see. */
  async pass(route: Route, body: Buffer, adjust = (asRead: Read) => asRead): Promise<Passed> {
    const { signal } = this.#upload.exchange;
    const isSample = this.#passes++ % MEMOISED_ONE_IN === 0;
    for (let tries = 1; ; tries++) {
      signal.throwIfAborted();
      const flight = this.#flightOf(route, body, isSample || tries > 1);
      try {
        const asRead = adjust(await read(this.#parts, flight));
        const rewritten = await rewrite(this.#parts, flight, asRead);
        this.#report(flight.notes);
        const note = rewritten.hooks.find(([skill]) => skill === 'pii_ner')?.[1].heldNote?.();
        return { flight, read: asRead, rewritten, notes: note ? { pii_ner: note } : undefined };
      } catch (error) {
        const isDown = flight.notes.stages.some(({ reason }) => reason === 'unavailable');
        const isShed = error instanceof AceError && error.code === 'skill_unavailable';
        if (isShed && tries < TRIES[isDown ? 'unavailable' : 'busy']) {
          await sleep(1000 * Number(error.headers['retry-after'] ?? 1), undefined, { signal });
          continue;
        }
        this.#report(flight.notes);
        throw error;
      }
    }
  }

  /** The ledger is read and not written: a batch's turns would push out those of running conversations. */
  #flightOf(route: Route, body: Buffer, memoised = false): Flight {
    const { exchange } = this.#upload;
    const inbound = { ...exchange.inbound, route, body, uploaded: { memoised }, remember: false, trial: true };
    const own = openExchange(this.#caller, inbound, exchange.signal, true);
    return { exchange: own, tab: new Tab(this.#parts.stores, this.#caller), notes: new Notes(), late: new LateWork() };
  }

  #report({ stages, warnings }: Notes): void {
    const { notes } = this.#upload;
    for (const warning of warnings) notes.warnings.add(warning);
    for (const { skill, mode, outcome, ms, entities } of stages) {
      const total = notes.stages.find((stage) => stage.skill === skill) ?? { skill, mode, outcome, ms: 0 };
      if (!notes.stages.includes(total)) notes.stages.push(total);
      if (outcome !== 'unchanged' && total.outcome !== 'refused') total.outcome = outcome;
      total.ms = Math.round((total.ms + ms) * 100) / 100;
      for (const [label, count] of Object.entries(entities ?? {})) {
        total.entities ??= {};
        total.entities[label] = (total.entities[label] ?? 0) + count;
      }
    }
  }
}
