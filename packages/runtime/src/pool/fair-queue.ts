import type { CallContext } from '../service.ts';

/** Most urgent first. */
export const PRIORITIES = ['foreground', 'shadow', 'background'] as const;
export type Priority = (typeof PRIORITIES)[number];

export interface JobOptions {
  context: CallContext;
  priority: Priority;
  /** The job's size, in whatever unit its running time is proportional to. */
  units: number;
  /** Work that this call means to submit after the job, so that admission sees the whole load. */
  unitsAfter?: number;
  /** Memory held while it waits. */
  bytes: number;
}

/** The work that one call has left. */
export interface Backlog {
  context: CallContext;
  priority: Priority;
  units: number;
  /** The size of its next waiting job. */
  nextUnits: number;
}

type Calls<Job> = Map<CallContext, Set<Job>>;

/**
 * Strict between priorities. Within one, tenants take turns, and so do a tenant's calls, so that nobody's backlog
 * starves another. Required calls are the exception: taking turns, a burst of long ones would all finish last, so the
 * shortest goes first.
 */
export class FairQueue<Job extends JobOptions> {
  size = 0;
  bytes = 0;
  readonly #tenants: Record<Priority, Map<string | undefined, Calls<Job>>> = {
    foreground: new Map(),
    shadow: new Map(),
    background: new Map(),
  };

  add(job: Job): void {
    const tenants = this.#tenants[job.priority];
    const calls: Calls<Job> = tenants.get(job.context.tenant) ?? new Map();
    tenants.set(job.context.tenant, calls.set(job.context, (calls.get(job.context) ?? new Set<Job>()).add(job)));
    this.size++;
    this.bytes += job.bytes;
  }

  /** False if the job was not waiting. */
  remove(job: Job): boolean {
    const tenants = this.#tenants[job.priority];
    const calls = tenants.get(job.context.tenant);
    const jobs = calls?.get(job.context);
    if (!calls || !jobs?.delete(job)) return false;
    if (jobs.size === 0) calls.delete(job.context);
    if (calls.size === 0) tenants.delete(job.context.tenant);
    this.size--;
    this.bytes -= job.bytes;
    return true;
  }

  take(priorities: readonly Priority[] = PRIORITIES): Job | undefined {
    for (const priority of priorities) {
      const tenants = this.#tenants[priority];
      const [calls] = tenants.values();
      const [job] = (calls && nextCall(calls)) ?? [];
      if (!calls || !job) continue;
      moveLast(tenants, job.context.tenant);
      moveLast(calls, job.context);
      this.remove(job);
      return job;
    }
    return undefined;
  }

  /** Of the calls that wait here, and of those whose job is `running`. */
  backlogs(running: Iterable<JobOptions>): Backlog[] {
    const backlogs: Backlog[] = [];
    for (const priority of PRIORITIES) {
      for (const calls of this.#tenants[priority].values()) {
        for (const [context, jobs] of calls) {
          const [next] = jobs;
          backlogs.push({ context, priority, units: unitsLeft(jobs), nextUnits: next?.units ?? 0 });
        }
      }
    }
    for (const { context, priority, unitsAfter = 0 } of running) {
      backlogs.push({ context, priority, units: unitsAfter, nextUnits: 0 });
    }
    return backlogs;
  }
}

function nextCall<Job extends JobOptions>(calls: Calls<Job>): Set<Job> | undefined {
  let shortest: Set<Job> | undefined;
  let least = Infinity;
  for (const [{ required }, jobs] of calls) {
    if (!required) return jobs;
    const units = unitsLeft(jobs);
    if (units < least) [shortest, least] = [jobs, units];
  }
  return shortest;
}

function unitsLeft(jobs: Iterable<JobOptions>): number {
  let waiting = 0;
  let after = 0;
  for (const { units, unitsAfter = 0 } of jobs) {
    waiting += units;
    after = unitsAfter;
  }
  return waiting + after;
}

function moveLast<Key, Value>(map: Map<Key, Value>, key: Key): void {
  const value = map.get(key) as Value;
  map.delete(key);
  map.set(key, value);
}
