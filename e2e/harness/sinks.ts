import { Redis } from 'ioredis';
import { contentOf } from './process.ts';
import type { Gateway } from './suite.ts';

/** Runs `action`, then gives the content of every place where the gateway keeps or reports anything. */
export async function sinksAfter(
  { ace, redis }: Gateway,
  action: () => Promise<unknown>,
): Promise<Record<string, string>> {
  const client = redis && new Redis(redis.url);
  const monitor = await client?.monitor();
  const commands: string[] = [];
  monitor?.on('monitor', (_: string, args: string[]) => commands.push(args.join(' ')));
  try {
    await action();
    const health = await (await fetch(`${ace.url}/healthz`)).text();
    const files = contentOf(ace.dir);
    await client?.ping();
    return { health, files, log: ace.output(), redis: commands.join('\n') };
  } finally {
    monitor?.disconnect();
    client?.disconnect();
  }
}
