import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded, onEnd, timeLeft } from '../deadline.ts';
import type { Log } from '../log.ts';
import { type CallContext, noSheds, type PoolStatus, ShedError, type ShedReason } from '../service.ts';
import { Child, type JobResult } from './child.ts';
import { FairQueue, type JobOptions, PRIORITIES } from './fair-queue.ts';
import { Forecast } from './forecast.ts';
import { UnitCost } from './unit-cost.ts';

const MAX_QUEUED_BYTES = 64 * 2 ** 20;
const JOB_OVERHEAD_BYTES = 1024;
const WEDGED_AFTER_MS = 3000;
const FIRST_RELOAD_MS = 500;
const LAST_RELOAD_MS = 15_000;
/** The running time over which the cost of a unit is averaged. */
const COST_WINDOW_MS = 100;
/** The same for plans that reach seconds ahead, which a moment's slowness must not sway. */
const STEADY_WINDOW_MS = 2000;
/** A shorter job is mostly overhead, and says little about a long call. */
const STEADY_JOB_MS = 2;
/** A reply that waits longer than this, in times its job, met a burst on this process's loop, which will pass. */
const MOST_WAITING = 1.25;
/** Calls that take turns finish together, so filling all of their time would make every one of them late. */
const PLANNED_SHARE = 0.75;
/** Required calls finish one by one, and need room only for the gaps between jobs. */
const REQUIRED_SHARE = 0.9;
/** A required call this short is never refused for the sake of a longer one. */
const SHORT_CALL_MS = 100;
/** A remote caller's cancel at its deadline can arrive just before this process's own timer. */
const DEADLINE_SKEW_MS = 10;
/** A worker holds its next background job too, so that it need not wait for this process's loop between them. */
const BACKGROUND_JOBS_HELD = 2;
const URGENT = PRIORITIES.filter((priority) => priority !== 'background');

interface PoolOptions {
  /** A module that calls `runWorker`. */
  script: URL;
  /** Passed to each worker as JSON. */
  settings: object;
  workers: number;
  /** A first guess, which measurements replace. */
  msPerUnit: number;
  wedgedAfterMs?: number;
  log: Log;
}

interface Job<Input, Output> extends JobOptions {
  input: Input;
  hasLostWorker?: boolean;
  resolve(result: JobResult<Output>): void;
  reject(error: unknown): void;
}

const isBackground = ({ priority }: JobOptions) => priority === 'background';

/** Runs short jobs in child processes, which unlike threads can be killed in the middle of native code. */
export class WorkerPool<Input, Output> {
  readonly #options: PoolOptions;
  readonly #queue = new FairQueue<Job<Input, Output>>();
  readonly #children = new Set<Child<Input, Output>>();
  /** Those that have loaded, with the jobs that each holds. */
  readonly #workers = new Map<Child<Input, Output>, Set<JobOptions>>();
  readonly #running = new Map<JobOptions, number>();
  readonly #admitted = new WeakSet<CallContext>();
  readonly #shed = noSheds();
  readonly #closing = new AbortController();
  readonly #firstLoad = Promise.withResolvers<void>();
  readonly #cost: UnitCost;
  readonly #steadyCost: UnitCost;
  #supervisors: Promise<void>[] | undefined;
  #unavailable = false;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#cost = new UnitCost(options.msPerUnit, COST_WINDOW_MS);
    this.#steadyCost = new UnitCost(options.msPerUnit, STEADY_WINDOW_MS);
  }

  get msPerUnit(): number {
    return this.#cost.ms;
  }

  /** Starts the workers, and resolves when the first has loaded or failed to. */
  ready(): Promise<void> {
    this.#supervisors ??= Array.from({ length: this.#options.workers }, () => this.#supervise());
    return this.#firstLoad.promise;
  }

  /**
   * A job whose call ends while it waits is dropped with `ceiling_exceeded`. One that has started is seen through, so
   * that its result can be kept: wrap the promise in `withinDeadline` to stop waiting for it.
   */
  async run(input: Input, options: JobOptions): Promise<JobResult<Output>> {
    void this.ready();
    const { promise, resolve, reject } = Promise.withResolvers<JobResult<Output>>();
    const job = { ...options, bytes: options.bytes + JOB_OVERHEAD_BYTES, input, resolve, reject };
    this.#admit(job);
    this.#queue.add(job);
    const stopWatching = onEnd(job.context, () => {
      const error = this.#ended(job.context);
      if (this.#queue.remove(job)) reject(error);
    });
    if (job.priority === 'foreground') this.#dispatch();
    else setImmediate(() => this.#dispatch());
    return promise.finally(stopWatching);
  }

  status(): PoolStatus {
    const now = performance.now();
    return {
      replica: 'embedded',
      reachable: !this.#unavailable,
      workers: this.#workers.size,
      queued: this.#queue.size,
      running: [...this.#running.values()].map((startedAt) => ({ running_ms: Math.round(now - startedAt) })),
      shed: { ...this.#shed },
    };
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#becomeUnavailable();
    this.#firstLoad.resolve();
    for (const child of this.#children) child.kill('The pool was closed');
    await Promise.all(this.#supervisors ?? []);
  }

  #admit(job: JobOptions): void {
    if (this.#unavailable) throw this.#count('unavailable');
    if (hasEnded(job.context)) throw this.#ended(job.context);
    // Half of the queue is kept for the foreground.
    const room = job.priority === 'foreground' ? MAX_QUEUED_BYTES : MAX_QUEUED_BYTES / 2;
    if (this.#queue.bytes + job.bytes > room) throw this.#count('overloaded');
    if (this.#admitted.has(job.context)) return;

    const forecast = new Forecast(this.#queue.backlogs(this.#running.keys()), job.priority, job.context);
    const units = job.units + (job.unitsAfter ?? 0);
    if (job.context.required) this.#admitWhole(job.context, units, forecast);
    else this.#admitPart(job.context, units, forecast);
    this.#admitted.add(job.context);
  }

  /** A call too large to finish in time is still let in for a part of its work, since a retry builds on that. */
  #admitPart(context: CallContext, units: number, forecast: Forecast): void {
    const capacity = (timeLeft(context) * PLANNED_SHARE) / this.#cost.ms;
    const own = Math.min(units, capacity / 3);
    const ahead = forecast.takingTurns(own) - own;
    if (ahead / this.#options.workers + own > capacity) throw this.#count('overloaded');
  }

  /** A part is of no use to a required call, so one that cannot finish is told at once when to come back. */
  #admitWhole(context: CallContext, units: number, forecast: Forecast): void {
    const msPerUnit = this.#steadyCost.ms / this.#options.workers / REQUIRED_SHARE;
    const capacityOf = (call: CallContext) => timeLeft(call) / msPerUnit;
    const isShort = units * msPerUnit <= SHORT_CALL_MS;
    const fits = forecast.shortestFirst(units) <= capacityOf(context);
    if (fits && (isShort || !forecast.delaysAnother(units, capacityOf))) return;
    // By then all that is here, the work of others who were refused included, will take only half a ceiling more.
    throw this.#count('overloaded', Math.max(0, (forecast.total + units) * msPerUnit - timeLeft(context) / 2));
  }

  #dispatch(): void {
    while (this.#queue.size > 0) {
      const free = [...this.#workers].filter(([child, held]) => child.alive && held.values().every(isBackground));
      const [child, held] = free.sort(([, a], [, b]) => a.size - b.size)[0] ?? [];
      const job = held && this.#queue.take(held.size < BACKGROUND_JOBS_HELD ? PRIORITIES : URGENT);
      if (!child || !job) return;
      if (hasEnded(job.context)) job.reject(this.#ended(job.context));
      else void this.#execute(child, job);
    }
  }

  async #execute(child: Child<Input, Output>, job: Job<Input, Output>): Promise<void> {
    this.#workers.get(child)?.add(job);
    const startedAt = performance.now();
    this.#running.set(job, startedAt);
    try {
      const result = await child.run(job.input, !isBackground(job), this.#options.wedgedAfterMs ?? WEDGED_AFTER_MS);
      this.#cost.measure(job.units, result.ms);
      const withWaiting = Math.min(performance.now() - startedAt, result.ms * MOST_WAITING);
      if (result.ms >= STEADY_JOB_MS) this.#steadyCost.measure(job.units, withWaiting);
      job.resolve(result);
    } catch (error) {
      this.#fail(job, error);
    }
    this.#running.delete(job);
    this.#workers.get(child)?.delete(job);
    // The caller gets to queue its next job before the worker is offered to a lower priority, if there is one.
    if (isBackground(job)) this.#dispatch();
    else setImmediate(() => this.#dispatch());
  }

  #fail(job: Job<Input, Output>, error: unknown): void {
    const isClosing = this.#closing.signal.aborted;
    if (!isClosing) this.#options.log.warn({ cause: String(error) }, 'A job failed');
    // A call that had already ended was counted then.
    if (!(error instanceof ShedError) || hasEnded(job.context)) {
      job.reject(error);
      return;
    }
    // A required call has time to wait for the next worker. Only once, since its job may be what kills them.
    if (job.context.required && !job.hasLostWorker && !isClosing) {
      job.hasLostWorker = true;
      this.#queue.add(job);
    } else {
      this.#count(error.reason);
      job.reject(error);
    }
  }

  /** Keeps one worker alive until the pool closes. */
  async #supervise(): Promise<void> {
    const { script, settings, log } = this.#options;
    const { signal } = this.#closing;
    let reloadMs = FIRST_RELOAD_MS;
    while (!signal.aborted) {
      const child = new Child<Input, Output>(script, settings);
      this.#children.add(child);
      try {
        await child.load();
        this.#unavailable = false;
        this.#workers.set(child, new Set());
        this.#firstLoad.resolve();
        this.#dispatch();
        reloadMs = FIRST_RELOAD_MS;
        await child.exited;
        this.#workers.delete(child);
        if (!signal.aborted) log.warn('Replacing a worker');
      } catch (error) {
        child.kill('The worker could not load');
        if (!signal.aborted) log.error({ cause: String(error) }, 'A worker could not load');
        if (this.status().workers === 0) this.#becomeUnavailable();
        this.#firstLoad.resolve();
        await Promise.allSettled([child.exited, sleep(reloadMs, undefined, { signal })]);
        reloadMs = Math.min(reloadMs * 2, LAST_RELOAD_MS);
      }
      this.#children.delete(child);
    }
  }

  #becomeUnavailable(): void {
    this.#unavailable = true;
    for (let job = this.#queue.take(); job; job = this.#queue.take()) job.reject(this.#count('unavailable'));
  }

  /** A caller that went away early is not counted as shed. */
  #ended(context: CallContext): ShedError {
    return timeLeft(context) < DEADLINE_SKEW_MS ? this.#count('ceiling_exceeded') : new ShedError('ceiling_exceeded');
  }

  #count(reason: ShedReason, retryAfterMs?: number): ShedError {
    this.#shed[reason]++;
    return new ShedError(reason, reason, { retryAfterMs });
  }
}
