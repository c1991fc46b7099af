import { setFlagsFromString } from 'node:v8';

/**
 * V8's default of 64 MB takes 128 MB of memory under load. It is also collected so seldom that spent request bodies
 * pile up and force full collections instead.
 */
const FLAG = '--max-semi-space-size';
const MEGABYTES = 8;
/** V8 would let the heap reach four times its live data before collecting it. */
const GROWTH = '--heap-growing-percent=50';
/**
 * When a few of a constructor's objects live long, V8 puts all later ones in the old generation. There they keep their
 * whole request alive until a full collection.
 */
const NO_PRETENURING = '--no-allocation-site-pretenuring';

export function sizeHeap(): void {
  for (const flag of [GROWTH, NO_PRETENURING]) setFlagsFromString(flag);
  // V8 reads this size only as it starts, so the process starts again in place. A size given by the operator stands.
  const given = [...process.execArgv, process.env.NODE_OPTIONS].join(' ').replaceAll('_', '-').includes(FLAG);
  // A channel to a parent would not survive, and Windows has no `execve`.
  if (given || process.channel || process.platform === 'win32') return;
  const { execPath, execArgv, argv } = process;
  process.execve?.(execPath, [execPath, `${FLAG}=${MEGABYTES}`, ...execArgv, ...argv.slice(1)]);
}
