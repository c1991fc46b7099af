import { type CallContext, ShedError } from './service.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const LONGEST_READ_MS = 500;

/** For a call that no request owns, so that only time ends it. */
export const callWithin = (ms: number): CallContext => ({
  deadline: performance.now() + ms,
  signal: new AbortController().signal,
});

export const timeLeft = (context: CallContext): number => context.deadline - performance.now();

export const hasEnded = (context: CallContext): boolean => context.signal.aborted || timeLeft(context) <= 0;

/** Calls `listener` once, when the call expires or is cancelled. Returns a function that stops watching. */
export function onEnd(context: CallContext, listener: () => void): () => void {
  const stop = () => {
    clearTimeout(timer);
    context.signal.removeEventListener('abort', end);
  };
  const end = () => {
    stop();
    listener();
  };
  const delay = hasEnded(context) ? 0 : Math.min(Math.ceil(timeLeft(context)), LONGEST_TIMER_MS);
  const timer = setTimeout(end, delay);
  context.signal.addEventListener('abort', end);
  return stop;
}

/** Stops waiting, with `ceiling_exceeded`, when the call expires or is cancelled. The work itself goes on. */
export function withinDeadline<T>(work: Promise<T>, context: CallContext): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = onEnd(context, () => reject(new ShedError('ceiling_exceeded')));
    work.finally(stop).then(resolve, reject);
  });
}

/** For a read that only saves work: undefined if it fails, or takes over half of the time that is left. */
export function unlessSlow<T>(read: Promise<T>, context: CallContext): Promise<T | undefined> {
  const deadline = performance.now() + Math.min(timeLeft(context) / 2, LONGEST_READ_MS);
  return withinDeadline(read, { deadline, signal: context.signal }).catch(() => undefined);
}
