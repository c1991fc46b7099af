// An entry of its own, so that a worker loads none of the rest of this package.
import { flushCompileCache } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { tuneCollector } from '../collector.ts';
import '../no-telemetry.ts';

export interface WorkerJob<Input> {
  id: number;
  input: Input;
  /** It goes before the jobs that wait in the worker. */
  isUrgent: boolean;
}

/** Loading has no `id`. */
export type WorkerMessage<Output> = { id?: number } & (
  | { kind: 'ready' }
  | { kind: 'load_failed'; error: string }
  | { kind: 'done'; output: Output; ms: number }
  | { kind: 'failed'; error: string }
);

// On a thread of its own, because a wedged main thread would never notice that the parent has gone.
const ORPHAN_WATCH = `
  const parent = process.getBuiltinModule('node:worker_threads').workerData;
  setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGKILL'), 500);
`;

/**
 * The body of a pool's worker script. `load` gets the pool's `settings`, warms whatever it needs, and returns the
 * function that runs one job.
 */
export async function runWorker<Settings, Input, Output>(
  load: (settings: Settings) => Promise<(input: Input) => Output | Promise<Output>>,
): Promise<void> {
  const [parent, settings = 'null'] = process.argv.slice(2);
  new Worker(ORPHAN_WATCH, { eval: true, workerData: Number(parent) }).unref();
  // A signal to the whole process group must leave the worker up while its parent drains.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  const send = (message: WorkerMessage<Output>) => process.send?.(message, () => {});

  try {
    const run = await load(JSON.parse(settings));
    const jobs: WorkerJob<Input>[] = [];
    let isWorking = false;
    process.on('message', async (job: WorkerJob<Input>) => {
      jobs.splice(job.isUrgent ? 0 : jobs.length, 0, job);
      if (isWorking) return;
      isWorking = true;
      for (let next = jobs.shift(); next; next = jobs.shift()) {
        send(await outcomeOf(next, run));
        // An urgent job that came meanwhile is read first. This may be the very phase in which messages are read.
        if (jobs.length > 0) await nextTurn().then(nextTurn);
      }
      isWorking = false;
    });
    // A worker ends by being killed, which would write nothing.
    flushCompileCache();
    tuneCollector();
    send({ kind: 'ready' });
  } catch (error) {
    send({ kind: 'load_failed', error: String(error) });
  }
}

async function outcomeOf<Input, Output>(
  { id, input }: WorkerJob<Input>,
  run: (input: Input) => Output | Promise<Output>,
): Promise<WorkerMessage<Output>> {
  const startedAt = performance.now();
  try {
    return { id, kind: 'done', output: await run(input), ms: performance.now() - startedAt };
  } catch (error) {
    // Only the name: the message might quote the input.
    return { id, kind: 'failed', error: error instanceof Error ? error.name : 'Error' };
  }
}
