import type { TagResponse } from '@ace/proto/tagging';
import {
  type CallContext,
  hasEnded,
  Pace,
  type Plain,
  PRIORITIES,
  type Priority,
  ShedError,
  withinDeadline,
} from '@ace/runtime';
import type { Memo, SharedJob, Work } from './memo.ts';
import { type Entity, type ModelPool, TOKENS_OF_PADDING, unitsOf } from './model.ts';
import { type Slice, slicesOf, stitch } from './slices.ts';

/** Slices hashed and looked up at once, which bounds how long a call holds the serving loop. */
const PAGE_SLICES = 256;
/** Short, because other calls and the deadline get their say only between jobs. */
const JOB_MS = 8;
/** A live call waits for the job that is running, and a batch keeps one running for minutes. */
const BACKGROUND_JOB_MS = 2;
/** The share of the budget left that a job may be predicted to take, since predictions err. */
const BUDGET_HEADROOM = 0.75;
/** For text that cannot take the model longer than this, a read and a write of the shared memo cost more than they save. */
const UNSHARED_MS = 25;

/** Slices of a page whose tokens are counted for a forecast. */
const SAMPLE_SLICES = 16;

interface Call {
  tenant: string;
  texts: string[];
  /** What the same request will send in later calls. */
  charsAfter?: number | undefined;
  /** Infinity lifts it. */
  budgetMs: number;
  priority: Priority;
  dryRun?: boolean | undefined;
  context: CallContext;
}

interface Piece {
  textIndex: number;
  slice: Slice;
  work: Work;
}

/** One Tag call: walks its slices oldest first, one job at a time, until they or the budget run out. */
export class TagCall {
  readonly #call: Call;
  readonly #pool: Pick<ModelPool, 'run' | 'msPerUnit'>;
  readonly #memo: Memo;
  readonly #entities: Entity[][];
  readonly #modelled = new Set<Work>();
  /** Whether other replicas may have this call's results, or need them to resume it. */
  readonly #shared: boolean;
  #charsLeft: number;
  #unitsPerChar: number | undefined;
  #spentMs = 0;
  #hasProgressed = false;
  #memoHits = 0;

  constructor(call: Call, pool: Pick<ModelPool, 'run' | 'msPerUnit'>, memo: Memo) {
    this.#call = call;
    this.#pool = pool;
    this.#memo = memo;
    this.#entities = call.texts.map(() => []);
    this.#charsLeft = call.texts.reduce((sum, text) => sum + text.length, 0);
    // Every character may be a token.
    const longestMs = (this.#charsLeft + call.texts.length * TOKENS_OF_PADDING) * pool.msPerUnit;
    this.#shared = longestMs > Math.min(UNSHARED_MS, call.budgetMs * BUDGET_HEADROOM);
  }

  async run(): Promise<Plain<TagResponse>> {
    const pieces = this.#pieces();
    const pace = new Pace();
    let cutAt: number | undefined;
    for (;;) {
      if (hasEnded(this.#call.context)) throw new ShedError('ceiling_exceeded');
      const page = Array.from({ length: PAGE_SLICES }, () => pieces.next().value).filter((piece) => !!piece);
      cutAt = await this.#finishPage(page);
      if (cutAt !== undefined || page.length < PAGE_SLICES) break;
      await pace.rest();
    }
    return {
      results: this.#entities.slice(0, cutAt).map((entities) => ({ entities })),
      spentMs: this.#spentMs,
      memoHits: this.#memoHits,
    };
  }

  *#pieces(): Generator<Piece, undefined> {
    for (const [textIndex, text] of this.#call.texts.entries()) {
      for (const slice of slicesOf(text)) {
        yield { textIndex, slice, work: this.#memo.hold(this.#call.tenant, text.slice(slice.start, slice.end)) };
      }
    }
  }

  /** Returns the index of the text at which the budget ran out, if it did. */
  async #finishPage(page: Piece[]): Promise<number | undefined> {
    const works = page.map((piece) => piece.work);
    this.#unitsPerChar = undefined;
    try {
      if (this.#shared) await this.#memo.recall(works, this.#call.context);
      for (const [index, { textIndex, slice, work }] of page.entries()) {
        while (!work.entities) {
          const job = this.#sharedJob(work);
          const advanced = await (job ? this.#join(job) : this.#submit(works.slice(index)));
          if (!advanced) return textIndex;
        }
        if (!this.#modelled.delete(work)) this.#memoHits++;
        stitch(this.#entities[textIndex] as Entity[], slice, work.entities);
        this.#charsLeft -= slice.coreEnd - slice.coreStart;
      }
      return undefined;
    } finally {
      this.#memo.release(works);
    }
  }

  /** A less urgent job is not worth waiting for: it may never get its turn. */
  #sharedJob({ job }: Work): SharedJob | undefined {
    return job && PRIORITIES.indexOf(job.priority) <= PRIORITIES.indexOf(this.#call.priority) ? job : undefined;
  }

  #budgetUnits(): number {
    return (this.#call.budgetMs - this.#spentMs) / this.#pool.msPerUnit;
  }

  /** Another call's job is charged too, or following an unbudgeted call would lead past the deadline. */
  async #join(job: SharedJob): Promise<boolean> {
    if (this.#hasProgressed && job.units > this.#budgetUnits() * BUDGET_HEADROOM) return false;
    this.#charge(await withinDeadline(job.done, this.#call.context));
    return true;
  }

  async #submit(upcoming: Work[]): Promise<boolean> {
    const { batch, units } = this.#nextBatch(upcoming);
    if (batch.length === 0) return false;
    const { context, priority, charsAfter = 0 } = this.#call;
    const texts = batch.map((work) => work.text);
    const chars = texts.reduce((sum, text) => sum + text.length, 0);
    this.#unitsPerChar ??= unitsPerCharOf(upcoming);
    const unitsLeft = (this.#charsLeft + charsAfter) * this.#unitsPerChar;
    const unitsAfter = Math.max(0, Math.min(unitsLeft, this.#budgetUnits()) - units);

    const running = this.#pool.run(texts, { context, priority, units, unitsAfter, bytes: 2 * chars });
    const settle = (result?: { output: Entity[][]; ms: number }) => {
      for (const [index, work] of batch.entries()) {
        work.entities ??= result?.output[index];
        if (work.job === job) work.job = undefined;
      }
      return result?.ms;
    };
    const job: SharedJob = { priority, units, done: running.then(settle, () => settle()) };
    for (const work of batch) {
      work.job = job;
      this.#modelled.add(work);
    }
    if (!this.#call.dryRun) void this.#memo.keep(batch, running, this.#shared);
    this.#charge((await withinDeadline(running, context)).ms);
    return true;
  }

  /** The first slice of a call is taken whatever it costs, so that retries always reach the end. */
  #nextBatch(upcoming: Work[]): { batch: Work[]; units: number } {
    const affordable = this.#budgetUnits() * BUDGET_HEADROOM;
    const jobMs = this.#call.priority === 'background' ? BACKGROUND_JOB_MS : JOB_MS;
    const limit = Math.min(affordable, jobMs / this.#pool.msPerUnit);
    const batch = new Set<Work>();
    let units = 0;
    for (const work of upcoming) {
      if (work.entities || this.#sharedJob(work) || batch.has(work)) continue;
      const total = units + unitsOf(work.text);
      if (batch.size > 0 ? total > limit : this.#hasProgressed && total > affordable) break;
      batch.add(work);
      units = total;
    }
    return { batch: [...batch], units };
  }

  #charge(ms: number | undefined): void {
    if (ms === undefined) return;
    this.#spentMs += ms;
    this.#hasProgressed = true;
  }
}

/** What the rest of a call is likely to cost. Its first slice may be far denser than the others, and a repeated one is read once. */
function unitsPerCharOf(upcoming: Work[]): number {
  const unread = upcoming.filter((work) => !work.entities);
  const distinct = [...new Set(unread)];
  const sample = distinct.filter((_, index) => index % Math.ceil(distinct.length / SAMPLE_SLICES) === 0);
  const total = (size: (text: string) => number) => sample.reduce((sum, { text }) => sum + size(text), 0);
  return (total(unitsOf) / total(({ length }) => length)) * (distinct.length / unread.length);
}
