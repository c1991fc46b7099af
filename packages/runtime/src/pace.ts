import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 5;

/** Cuts long work into slices, between which other requests get the event loop: `if (pace.due) await pace.rest()`. */
export class Pace {
  #since = performance.now();

  get due(): boolean {
    return performance.now() - this.#since > SLICE_MS;
  }

  async rest(): Promise<void> {
    await nextTurn();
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
