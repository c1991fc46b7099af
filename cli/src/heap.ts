import { tuneCollector } from '@ace/runtime/collector';

/**
 * V8's default of 64 MB takes 128 MB of memory under load. It is also collected so seldom that spent request bodies
 * pile up and force full collections instead.
 */
const FLAG = '--max-semi-space-size';
const MEGABYTES = 8;

export function sizeHeap(): void {
  tuneCollector();
  // V8 reads this size only as it starts, so the process starts again in place. A size given by the operator stands.
  const given = [...process.execArgv, process.env.NODE_OPTIONS].join(' ').replaceAll('_', '-').includes(FLAG);
  // A channel to a parent would not survive, and Windows has no `execve`.
  if (given || process.channel || process.platform === 'win32') return;
  const { execPath, execArgv, argv } = process;
  // With an arena for each thread, glibc keeps what the compiler and the collector freed where no other can use it.
  const env = { MALLOC_ARENA_MAX: '1', ...process.env };
  process.execve?.(execPath, [execPath, `${FLAG}=${MEGABYTES}`, ...execArgv, ...argv.slice(1)], env);
}
