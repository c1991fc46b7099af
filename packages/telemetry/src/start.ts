import type { Log } from '@ace/runtime';
import { type StoreState, watchProcess } from './metrics/process.ts';
import type { Metrics } from './metrics/registry.ts';
import { serveMetrics } from './metrics/server.ts';
import { startTracing, tracer } from './tracing/tracer.ts';

interface Process {
  deployment: { metricsPort: number | undefined };
  metrics: Metrics;
  stores: StoreState;
  log: Log;
}

/** Starts what a serving process exports. `name` is `edge`, or the services that it hosts. Returns how to stop. */
export async function startTelemetry(
  name: string,
  host: string,
  { deployment: { metricsPort }, metrics, stores, log }: Process,
): Promise<() => Promise<void>> {
  await startTracing(`ace-${name}`, log);
  const server = metricsPort === undefined ? undefined : await serveMetrics(metrics, host, metricsPort);
  if (server) log.info({ process: name, host, port: server.port }, 'serving metrics');
  const stopWatching = watchProcess(metrics, stores);
  return async () => {
    stopWatching();
    server?.close();
    await tracer?.close();
  };
}
