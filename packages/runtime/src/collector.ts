// An entry of its own, since it runs before the rest of a process loads.
import { performance } from 'node:perf_hooks';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const FLAGS = [
  // V8 would let the heap reach four times its live data before collecting it.
  '--heap-growing-percent=50',
  // When a few of a constructor's objects live long, V8 would put all later ones in the old generation, where they
  // keep their whole request alive.
  '--no-allocation-site-pretenuring',
  // In a lull V8 would drop the shapes of a request's objects, and with them all the code that it had optimised.
  '--no-memory-reducer-favors-memory',
  '--retain-maps-for-n-gc=100',
  // Spent request bodies would otherwise force a full collection every few hundred requests.
  '--external-memory-accounted-in-global-limit',
  // At a few requests a second, a request's code would stay in the slow tiers for minutes.
  '--invocation-count-for-maglev=80',
  // The young generation is too small to be worth waking other threads for.
  '--no-parallel-scavenge',
];

export function tuneCollector(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}

const IDLE = { forMs: 1000, busyMs: 100 };

/**
 * Loading leaves tens of megabytes of garbage, which V8 would keep for as long as the process stayed idle. A busy one
 * collects by itself, and must not be held up for the tenth of a second that this takes.
 */
export function collectIfIdleAfterLoading(): void {
  const since = performance.eventLoopUtilization();
  setTimeout(() => {
    if (performance.eventLoopUtilization(since).active > IDLE.busyMs) return;
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')({ type: 'major', flavor: 'last-resort' });
    setFlagsFromString('--no-expose-gc');
  }, IDLE.forMs).unref();
}
