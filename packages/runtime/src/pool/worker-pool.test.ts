import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { within } from '../fixtures/context.ts';
import { createLog, WorkerPool, withinDeadline } from '../index.ts';

const patiently = { timeout: 20_000 };

function createPool(options = {}) {
  const script = new URL('../fixtures/worker.ts', import.meta.url);
  const pool = new WorkerPool({ script, settings: {}, workers: 1, msPerUnit: 1, log: createLog('silent'), ...options });
  onTestFinished(() => pool.close());
  const run = async (input, job = {}) =>
    (await pool.run(input, { context: within(), priority: 'foreground', units: 1, bytes: 1, ...job })).output;
  return { pool, run };
}

const shed = (reason) => ({ name: 'ShedError', reason });

describe('WorkerPool', () => {
  it('starts on first use, and refuses work once closed', async () => {
    const { pool, run } = createPool();
    expect(pool.status().workers).toBe(0);
    const { pid } = await run(0);
    expect(pool.status()).toMatchObject({ reachable: true, workers: 1, queued: 0, running: [] });
    await pool.close();
    expect(() => process.kill(pid, 0)).toThrow();
    await expect(run(0)).rejects.toMatchObject(shed('unavailable'));
  });

  it('drops expired and cancelled jobs unrun, and counts only the expired', async () => {
    const { pool, run } = createPool({ msPerUnit: 0.001 });
    const cancel = new AbortController();
    const jobs = [run(200), run(0, { context: within(30) }), run(0, { context: within(9000, cancel.signal) })];
    cancel.abort();
    const [, expired, cancelled] = await Promise.allSettled(jobs);
    expect([expired.reason, cancelled.reason]).toMatchObject([shed('ceiling_exceeded'), shed('ceiling_exceeded')]);
    expect((await run(0)).count).toBe(2);
    expect(pool.status().shed).toEqual({ ceiling_exceeded: 1, overloaded: 0, unavailable: 0 });
  });

  it('sees a started job through after its caller has stopped waiting', async () => {
    const { pool, run } = createPool();
    await pool.ready();
    const cancel = new AbortController();
    const context = within(9000, cancel.signal);
    const job = run(500, { context });
    await expect.poll(() => pool.status().running, { interval: 1 }).toHaveLength(1);
    cancel.abort();
    await expect(withinDeadline(job, context)).rejects.toMatchObject(shed('ceiling_exceeded'));
    expect((await job).count).toBe(1);
  });

  it('runs by priority, and lets a small call past a large one', async () => {
    const { run } = createPool();
    const large = { context: within() };
    const jobs = [{ priority: 'background' }, { priority: 'shadow' }, large, large, large, {}].map((job) =>
      run(0, job),
    );
    expect((await Promise.all(jobs)).map(({ count }) => count)).toEqual([6, 5, 1, 3, 4, 2]);
  });

  it('lets a live job past the background job that a worker holds in store', async () => {
    const { pool, run } = createPool();
    await pool.ready();
    const background = [300, 0, 0].map((ms) => run(ms, { priority: 'background' }));
    await expect.poll(() => pool.status().running, { interval: 1 }).toHaveLength(2);
    const done = await Promise.all([run(0), ...background]);
    expect(done.map(({ count }) => count)).toEqual([2, 1, 3, 4]);
  });

  it("keeps the worker for a foreground call's next job", async () => {
    const { run } = createPool();
    const context = within();
    const background = run(0, { priority: 'background' });
    for (const count of [1, 2, 3]) expect((await run(0, { context })).count).toBe(count);
    expect((await background).count).toBe(4);
  });

  it('is overloaded only for a caller whose time the queue would use up', async () => {
    const { pool, run } = createPool();
    const queued = [run(0, { units: 4000 }), run(0, { units: 4000 }), run(0, { units: 5000, priority: 'background' })];
    const [hurried, patient] = await Promise.allSettled([
      run(0, { context: within(7000) }),
      run(0, { context: within(12_000) }),
    ]);
    expect(hurried.reason).toMatchObject(shed('overloaded'));
    expect(patient.status).toBe('fulfilled');
    expect(pool.status().shed.overloaded).toBe(1);
    await Promise.all(queued);
  });

  it('admits only as much of a burst as can finish with time to spare', async () => {
    const { run } = createPool();
    const burst = Array.from({ length: 30 }, () => run(0, { context: within(25_000), units: 800, unitsAfter: 4200 }));
    expect((await Promise.allSettled(burst)).filter((job) => job.status === 'fulfilled')).toHaveLength(3);
  });

  it('admits a small call beside a huge one, but no shadow call', async () => {
    const { run } = createPool();
    const jobs = await Promise.allSettled([run(0, { unitsAfter: 1e9 }), run(0), run(0, { priority: 'shadow' })]);
    expect(jobs.map((job) => job.reason?.reason)).toEqual([undefined, undefined, 'overloaded']);
  });

  it('serves tenants in turn, however many calls one has', async () => {
    const { run } = createPool();
    const of = (tenant) => ({ context: { ...within(), tenant } });
    const jobs = ['busy', 'busy', 'busy', 'quiet', 'quiet'].map((tenant) => run(0, of(tenant)));
    expect((await Promise.all(jobs)).map(({ count }) => count)).toEqual([1, 3, 5, 2, 4]);
  });

  it("admits a call whatever another tenant's backlog", async () => {
    const { run } = createPool();
    const of = (tenant) => ({ context: { ...within(), tenant }, units: 100, unitsAfter: 2900 });
    const jobs = await Promise.allSettled([...Array(9).fill('busy'), 'quiet'].map((tenant) => run(0, of(tenant))));
    expect(jobs.slice(-2).map((job) => job.reason?.reason)).toEqual(['overloaded', undefined]);
  });

  describe('required calls', () => {
    const required = (units, tenant = 'acme') => ({
      context: { ...within(30_000), tenant, required: true },
      unitsAfter: units,
    });
    const outcomes = async (jobs) =>
      (await Promise.allSettled(jobs)).map((job) => job.value?.count ?? job.reason.reason);

    it('run shortest first', async () => {
      const { run } = createPool();
      expect(await outcomes([900, 5, 900, 300].map((units) => run(0, required(units))))).toEqual([3, 1, 4, 2]);
    });

    it('are refused when they would be late or make another late, unless short', async () => {
      const { run } = createPool();
      const jobs = [13_000, 13_000, 14_000, 2000, 50].map((units) => run(0, required(units)));
      expect(await outcomes(jobs)).toEqual([2, 3, 'overloaded', 'overloaded', 1]);
    });

    it('outlive one worker, but not two', async () => {
      const { pool, run } = createPool();
      const { pid } = await run(0);
      const job = run(300, required(0));
      await expect.poll(() => pool.status().running, { interval: 1 }).toHaveLength(1);
      process.kill(pid, 'SIGKILL');
      expect((await job).pid).not.toBe(pid);
      await expect(run('crash', required(0))).rejects.toMatchObject(shed('unavailable'));
    });

    it('are told to come back when the backlog, and the work of those refused before, will fit', async () => {
      const { run } = createPool();
      const others = [
        run(0, required(18_000)),
        run(0, { context: within(600_000), priority: 'background', unitsAfter: 9000 }),
      ];
      const refusal = await run(0, required(18_000, 'other')).catch((error) => error);
      // 45,000 units at 0.9 a millisecond, less half of the ceiling.
      expect(refusal.retryAfterMs).toBeGreaterThan(35_000);
      expect(refusal.retryAfterMs).toBeLessThan(36_000);
      await Promise.allSettled(others);
    });
  });

  it('learns that its worker is slow', async () => {
    const { pool, run } = createPool();
    for (let job = 0; job < 5; job++) await run(60, { units: 10 });
    expect(pool.msPerUnit).toBeGreaterThan(4);
  });

  it('bounds the bytes that wait, keeping room for the foreground', async () => {
    const { run } = createPool();
    const bytes = 30 * 2 ** 20;
    const priorities = ['background', 'background', 'foreground', 'foreground'];
    const jobs = await Promise.allSettled(priorities.map((priority) => run(0, { priority, bytes })));
    expect(jobs.map((job) => job.reason?.reason)).toEqual([undefined, 'overloaded', undefined, 'overloaded']);
    await expect(run(0, { bytes })).resolves.toBeDefined();
  });

  it('shows a worker that spins forever, replaces it, and serves the call behind it', async () => {
    const { pool, run } = createPool({ wedgedAfterMs: 1000 });
    const { pid } = await run(0);
    const wedged = run('spin').catch((error) => error);
    const small = run(0);
    await expect.poll(() => pool.status().running[0]?.running_ms).toBeGreaterThan(0);
    expect(await wedged).toMatchObject(shed('unavailable'));
    expect((await small).pid).not.toBe(pid);
    expect(() => process.kill(pid, 0)).toThrow();
  });

  it('replaces a worker that crashes, busy or idle', async () => {
    const { pool, run } = createPool();
    await expect(run('crash')).rejects.toMatchObject(shed('unavailable'));
    const { pid } = await run(0);
    process.kill(pid, 'SIGKILL');
    await expect.poll(() => run(0), patiently).toMatchObject({ count: 1 });
    expect(pool.status().workers).toBe(1);
  });

  it('keeps a worker whose job throws, and drops the message', async () => {
    const { run } = createPool();
    const { pid } = await run(0);
    await expect(run('throw')).rejects.toThrow(/^The job failed with RangeError$/);
    expect((await run(0)).pid).toBe(pid);
  });

  it('is unavailable until the model can be loaded', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'ace-pool-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const needsFile = join(folder, 'model');
    const { pool, run } = createPool({ settings: { needsFile } });
    await expect(run(0)).rejects.toMatchObject(shed('unavailable'));
    await pool.ready();
    expect(pool.status()).toMatchObject({ reachable: false, workers: 0 });
    writeFileSync(needsFile, '');
    await expect.poll(() => run(0), patiently).toMatchObject({ count: 1 });
  });

  it('leaves no wedged worker behind when the parent is killed', async () => {
    const parent = fork(new URL('../fixtures/parent.ts', import.meta.url), { execArgv: [], silent: true });
    await once(parent, 'message');
    parent.kill('SIGKILL');
    // The worker inherited this pipe, which ends only when both processes have gone.
    expect(await parent.stderr.toArray()).toEqual([]);
  });
});
