// Uploads one large batch and downloads its results: ACE's memory, its speed beside the detector's, and what live
// requests feel of it. `--lines` and `--mib` give the size, which by default is just inside OpenAI's limits.
import { once } from 'node:events';
import { createWriteStream, openAsBlob, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { callWithin, createLog, Keyring } from '@ace/runtime';
import { startAce } from '../../e2e/harness/ace.ts';
import { REQUIRING, tenantKey, withKeys } from '../../e2e/harness/config.ts';
import { createPiiService } from '../../services/pii/src/index.ts';
import { machine } from '../support/cpu.ts';
import { median, quantile, sum } from '../support/figures.ts';
import { DATA_OPTION, linesOf, readLines } from '../support/json-lines.ts';
import { childrenOf, cpuMs, residentMb, startCpuClock } from '../support/processes.ts';
import { scratchFolder } from '../support/scratch.ts';
import { call, chatBody } from './support.ts';

const { values: options } = parseArgs({
  options: {
    ...DATA_OPTION,
    lines: { type: 'string', default: '50000' },
    mib: { type: 'string', default: '190' },
  },
});
const LINES = Number(options.lines);
const CHARS = Math.floor((Number(options.mib) * 2 ** 20) / LINES) - 250;
const SAMPLE_LINES = 2500;
const LIVE_PAUSE_MS = 200;

const words = readLines(options.data, 'pii/litbank.train').flatMap((row) => JSON.parse(row).text.split(' '));
let turn = 0;
/** Novels, with their many names, made new to the memo by a number in each paragraph. */
function prose(chars: number): string {
  let written = `Write to reader${turn}@example.org.\n`;
  while (written.length < chars) {
    const from = (++turn * 40) % (words.length - 40);
    written += `${turn}. ${words.slice(from, from + 40).join(' ')}\n`;
  }
  return written.slice(0, chars);
}

function* requests() {
  for (let line = 0; line < LINES; line++) {
    const body = chatBody(prose(CHARS), { max_tokens: 100 });
    yield `{"custom_id":"request-${line}","method":"POST","url":"/v1/chat/completions","body":${body}}\n`;
  }
}

const folder = scratchFolder();
const [given, received] = [join(folder, 'given'), join(folder, 'received')];
const answer = (content: string) => ({
  choices: [{ message: { content } }],
  usage: { prompt_tokens: 1000, completion_tokens: 50 },
});

/** Each answer is the start of its request, placeholders and all. */
function* results() {
  for (const line of linesOf(readFileSync(received))) {
    if (!line.startsWith('{')) continue;
    const { custom_id, body } = JSON.parse(line);
    const response = { status_code: 200, body: answer(body.messages[0].content.slice(0, 1000)) };
    // Node 24's server can miss its `drain` after strings that are not ASCII, and then waits for ever.
    yield Buffer.from(`${JSON.stringify({ custom_id, response })}\n`);
  }
}

const vendor = createServer(async (request, response) => {
  if (request.url === '/files/results/content') return pipeline(results, response);
  await (request.url === '/files' ? pipeline(request, createWriteStream(received)) : text(request));
  const batch = { id: 'batch', status: 'completed', output_file_id: 'results' };
  const isBatch = request.url?.startsWith('/batches');
  response
    .setHeader('content-type', 'application/json')
    .end(JSON.stringify(isBatch ? batch : { id: 'file', ...answer('OK') }));
}).listen(0, '127.0.0.1');
await once(vendor, 'listening');

/** Gives the work's result, and how long it took. */
async function timed<Result>(pid: number, work: () => Promise<Result>) {
  const [startedAt, used, loopBefore] = [performance.now(), startCpuClock([pid]), cpuMs(pid, 'loop')];
  const result = await work();
  const loopSeconds = (cpuMs(pid, 'loop') - loopBefore) / 1000;
  return { result, seconds: (performance.now() - startedAt) / 1000, cpuSeconds: used() / 1e6, loopSeconds };
}

/** The pii service alone on such lines, scaled to the whole batch. */
async function detectorAlone() {
  const service = createPiiService({
    threads: 1,
    memoEntries: 0,
    keyring: new Keyring(['bench']),
    log: createLog('silent'),
  });
  const tag = (texts: string[]) => service.handlers.tag({ texts }, callWithin(600_000));
  const sample = () => Array.from({ length: SAMPLE_LINES }, () => prose(CHARS));
  await service.ready().then(() => tag(sample().slice(-500)));
  const { seconds, cpuSeconds } = await timed(process.pid, tag.bind(null, sample()));
  await service.close();
  return { seconds: (seconds * LINES) / SAMPLE_LINES, cpuSeconds: (cpuSeconds * LINES) / SAMPLE_LINES };
}

const baseUrl = `http://127.0.0.1:${(vendor.address() as AddressInfo).port}`;
const config = {
  providers: { openai: { kind: 'openai', base_url: baseUrl } },
  tenants: withKeys({ nightly: REQUIRING, live: REQUIRING }),
};
await pipeline(requests, createWriteStream(given));
const detector = await detectorAlone();
const ace = await startAce({ mode: 'embedded', config, env: {} });

async function live(): Promise<number> {
  const [body, startedAt] = [chatBody(prose(1000)), performance.now()];
  const { status, text: refusal } = await call(ace.url, 'live', '/v1/chat/completions', body);
  if (status !== 200) throw new Error(refusal);
  return performance.now() - startedAt;
}

/** Runs `work` beside five live requests a second. */
async function beside(work: () => Promise<unknown>) {
  const latencies: number[] = [];
  const pids = [ace.pid, ...childrenOf(ace.pid)];
  let [peakMb, done] = [0, false];
  const timing = timed(ace.pid, work).finally(() => {
    done = true;
  });
  while (!done) {
    latencies.push(await live());
    peakMb = Math.max(peakMb, sum(pids.map(residentMb)));
    await sleep(LIVE_PAUSE_MS);
  }
  const { result: _, ...times } = await timing;
  return { ...times, peakMb, liveMedianMs: median(latencies), liveP95Ms: quantile(latencies, 0.95) };
}

async function ask(path: string, body?: string | FormData): Promise<Response> {
  const headers = { authorization: `Bearer ${tenantKey('nightly')}` };
  const response = await fetch(`${ace.url}/v1/${path}`, { method: body ? 'POST' : 'GET', headers, body });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

try {
  for (let warming = 0; warming < 2000; warming++) await live();
  const form = new FormData();
  const file = await openAsBlob(given);
  form.set('file', file, 'requests.jsonl');
  form.set('purpose', 'batch');
  const order = JSON.stringify({ input_file_id: 'file', endpoint: '/v1/chat/completions', completion_window: '24h' });
  let restored = 0;
  const rows = {
    'live requests alone': await beside(() => sleep(15_000)),
    upload: await beside(() => ask('files', form)),
    'create, charge and download': await beside(async () => {
      await ask('batches', order).then(() => ask('batches/batch'));
      const downloaded = await (await ask('files/results/content')).text();
      restored = downloaded.match(/reader\d+@example\.org/g)?.length ?? 0;
    }),
    'the detector alone': detector,
  };
  console.log(`${LINES} lines, ${(file.size / 2 ** 20).toFixed(1)} MiB, ${restored} results restored. ${machine()}`);
  console.table(
    JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === 'number' ? +value.toFixed(1) : value))),
  );
} finally {
  await ace.stop();
  vendor.close();
}
