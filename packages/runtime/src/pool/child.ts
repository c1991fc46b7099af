import { type ChildProcess, fork } from 'node:child_process';
import { ShedError } from '../service.ts';
import type { WorkerJob, WorkerMessage } from './worker.ts';

const LOAD_LIMIT_MS = 60_000;

export interface JobResult<Output> {
  output: Output;
  /** Time in the worker, without queueing or transfer. */
  ms: number;
}

/** One worker process, seen from its parent. It does one job at a time, and is killed if that takes too long. */
export class Child<Input, Output> {
  readonly exited: Promise<void>;
  readonly #process: ChildProcess;
  #alive = true;
  readonly #listeners = new Map<number | undefined, (reply: WorkerMessage<Output> | ShedError) => void>();
  #lastId = 0;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(script: URL, settings: object) {
    this.#process = fork(script, [String(process.pid), JSON.stringify(settings)], {
      // Under steady work V8 would grow the young generation to over 100 MB.
      execArgv: ['--max-semi-space-size=4'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.#process.on('message', (message: WorkerMessage<Output>) => this.#listeners.get(message.id)?.(message));
    this.exited = new Promise((resolve) => {
      const end = (cause: string) => {
        this.kill(cause);
        resolve();
      };
      this.#process.on('error', (error) => end(`The worker could not be reached: ${error.message}`));
      this.#process.once('close', (code, signal) => end(`The worker exited with ${signal ?? code}`));
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  async load(): Promise<void> {
    const reply = await this.#reply(undefined, LOAD_LIMIT_MS);
    if (reply.kind === 'load_failed') throw new Error(reply.error);
  }

  async run(input: Input, isUrgent: boolean, limitMs: number): Promise<JobResult<Output>> {
    const id = ++this.#lastId;
    this.#process.send({ id, input, isUrgent } satisfies WorkerJob<Input>);
    const reply = await this.#reply(id, limitMs);
    if (reply.kind === 'done') return { output: reply.output, ms: reply.ms };
    throw new Error(`The job failed with ${reply.kind === 'failed' ? reply.error : reply.kind}`);
  }

  kill(cause: string): void {
    this.#alive = false;
    this.#process.kill('SIGKILL');
    for (const listener of this.#listeners.values()) listener(new ShedError('unavailable', cause));
  }

  #reply(id: number | undefined, limitMs: number): Promise<WorkerMessage<Output>> {
    if (this.#listeners.size === 0) this.#watch(limitMs);
    return new Promise((resolve, reject) => {
      this.#listeners.set(id, (reply) => {
        clearTimeout(this.#watchdog);
        this.#watchdog = undefined;
        this.#listeners.delete(id);
        if (this.#listeners.size > 0) this.#watch(limitMs);
        if (reply instanceof ShedError) reject(reply);
        else resolve(reply);
      });
    });
  }

  #watch(limitMs: number): void {
    const killIfSilent = () => {
      if (this.#watchdog === timer) this.kill(`The worker was wedged for ${limitMs} ms`);
    };
    // After a stall of this process, timers fire before a waiting reply is read; the immediate comes after it.
    const timer = setTimeout(() => setImmediate(killIfSilent), limitMs);
    this.#watchdog = timer;
  }
}
