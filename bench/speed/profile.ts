import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AceProcess } from '../../e2e/harness/process.ts';
import { options } from './options.ts';

const ROOT = new URL('../../', import.meta.url).href;
const DEADLINE_MS = 60_000;
const SHOWN = 25;

export const PROFILER_ENV = { NODE_OPTIONS: `--import=${new URL('./profile-preload.ts', import.meta.url)}` };

/** Signals the preload, and takes the file with which it answers. */
async function toggle({ pid, dir }: AceProcess, name: string): Promise<string> {
  const file = join(dir, name);
  const signal = AbortSignal.timeout(DEADLINE_MS);
  process.kill(pid, 'SIGUSR2');
  while (!existsSync(file)) await sleep(20, undefined, { signal });
  const text = readFileSync(file, 'utf8');
  rmSync(file);
  return text;
}

function printSelfTimes({ nodes }: Profiler.Profile): void {
  const busy = nodes.filter(({ callFrame }) => callFrame.functionName !== '(idle)');
  const hits = (some: Profiler.ProfileNode[]) => some.reduce((total, { hitCount = 0 }) => total + hitCount, 0);
  const callers = new Map(nodes.flatMap((node) => node.children?.map((id) => [id, node] as const) ?? []));
  const nameOf = ({ id, callFrame: { functionName, url, lineNumber } }: Profiler.ProfileNode): string => {
    const name = functionName || '(anonymous)';
    const caller = callers.get(id);
    if (url) return `${name}  ${url.replace(/.*node_modules\//, '').replace(ROOT, '')}:${lineNumber + 1}`;
    return caller?.callFrame.url ? `${name}, native, from ${nameOf(caller)}` : name;
  };
  const functions = Map.groupBy(busy, nameOf);
  const total = hits(busy);
  const ranked = [...functions].map(([name, own]) => ({ name, share: hits(own) / total }));
  for (const { name, share } of ranked.sort((a, b) => b.share - a.share).slice(0, SHOWN)) {
    console.log(`${(100 * share).toFixed(1).padStart(6)}%  ${name}`);
  }
}

/** Profiles the edge's main thread during `work`, saves the profile and prints where the time went. */
export async function profile(edge: AceProcess, name: string, work: () => Promise<unknown>): Promise<void> {
  await toggle(edge, 'profiling');
  await work();
  const text = await toggle(edge, 'profile');
  const file = join(options.profiles, `${name.replace(/\W+/g, '-')}.cpuprofile`);
  mkdirSync(options.profiles, { recursive: true });
  writeFileSync(file, text);
  console.log(`\nSelf time on the edge's main thread, idle time left out: ${file}`);
  printSelfTimes(JSON.parse(text));
}
