import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Message } from './data.ts';

const KEY = 'ace-bench-key-0123456789';

/** A vendor that hands on each request's messages, and an `ace.yaml` that redacts what `execute` sends to it. */
export async function startRecordingVendor(receive: (messages: Message[]) => void) {
  const server = createServer(async (request, response) => {
    receive(((await json(request)) as { messages: Message[] }).messages);
    response.setHeader('content-type', 'application/json').end('{"choices":[]}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const config = {
    providers: { mock: { kind: 'openai', base_url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` } },
    tenants: { bench: { keys: [KEY], skills: { pii_ner: { mode: 'prod' } } } },
  };
  return { config, close: () => server.close() };
}

interface Trace {
  warnings: string[];
  stages: { ms: number; reason?: string }[];
}

export async function execute(url: string, messages: Message[]): Promise<Trace> {
  const body = JSON.stringify({ request: { model: 'gpt-5', messages } });
  const response = await fetch(`${url}/v1/execute`, { method: 'POST', headers: { 'x-api-key': KEY }, body });
  if (!response.ok) throw new Error(await response.text());
  return ((await response.json()) as { trace: Trace }).trace;
}
