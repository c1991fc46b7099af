import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 2;
/** A request waits for a slice at each of its steps, which would be felt beside work that lasts minutes. */
const BULK_SLICE_MS = 0.25;
/** However many large requests there are, a turn of the event loop holds only this many of their slices. */
const SLICES_PER_TURN = 2;

interface Rester {
  slices: number;
  isBulk: boolean;
  wake(): void;
}

/** In order of arrival. */
let resting: Rester[] = [];
let isWaking = false;

/**
 * The longest waiter goes first, so that none starves, and then the work that has had least. Only work that comes back
 * for more counts. Bulk work goes only as the longest waiter.
 */
async function wakeInTurns(): Promise<void> {
  isWaking = true;
  while (resting.length > 0) {
    await nextTurn();
    const waiting = new Set(resting);
    const order = [...resting.splice(0, 1), ...resting.splice(0).sort((a, b) => a.slices - b.slices)];
    for (const rester of order) {
      if (resting.length >= SLICES_PER_TURN) break;
      if (rester.isBulk && rester !== order[0]) continue;
      waiting.delete(rester);
      rester.wake();
      // A tick comes after all the promises that the woken work goes through.
      await new Promise((resume) => process.nextTick(resume));
    }
    resting = [...waiting, ...resting];
  }
  isWaking = false;
}

/** Cuts long work into slices, between which other requests get the event loop: `if (pace.due) await pace.rest()`. */
export class Pace {
  readonly #sliceMs: number;
  #since = performance.now();
  #slices = 0;

  constructor(work?: 'bulk') {
    this.#sliceMs = work ? BULK_SLICE_MS : SLICE_MS;
  }

  get due(): boolean {
    return performance.now() - this.#since > this.#sliceMs;
  }

  async rest(): Promise<void> {
    await new Promise<void>((wake) => {
      resting.push({ slices: this.#slices++, isBulk: this.#sliceMs === BULK_SLICE_MS, wake });
      if (!isWaking) void wakeInTurns();
    });
    this.#since = performance.now();
  }

  async map<Item, Result>(items: readonly Item[], convert: (item: Item, index: number) => Result): Promise<Result[]> {
    const results: Result[] = [];
    for (const item of items) {
      results.push(convert(item, results.length));
      if (this.due) await this.rest();
    }
    return results;
  }

  /** Runs work that yields wherever it may be paused. */
  async finish<Result>(steps: Generator<void, Result>): Promise<Result> {
    for (let step = steps.next(); ; step = steps.next()) {
      if (this.due) await this.rest();
      if (step.done) return step.value;
    }
  }
}
