// Whether a real model's right answers stay right through the starter file.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { starterConfig } from '@ace/config';
import { PLACEHOLDER } from '@ace/patterns/placeholder';
import { parse } from 'yaml';
import { startAce } from '../../e2e/harness/ace.ts';
import { sum } from '../support/figures.ts';
import { tokensOf } from '../support/tokens.ts';
import { type JudgedMessage, judge, textOf } from './judge.ts';
import { AT_ONCE, LOCAL_MODEL, serveLocalModel } from './model.ts';
import { startRelay } from './relay.ts';
import type { Task } from './task.ts';
import { type Half, tasksOf } from './tasks.ts';

const USAGE = `npm run bench -- answers [options]
  --url URL                an OpenAI-compatible server, with its key in BENCH_API_KEY. Default: a local one
  --model NAME             locally, any size of SmolLM2 or Granite 3 (${LOCAL_MODEL})
  --half NAME              tuning or held-out. Default: both
  --kind REGEX             only these kinds of task
  --control                also asks each task directly with other people's values, which shows the model's own noise
  --checkout DIR           runs the ACE of another checkout
  --cache DIR              holds the local model, and every answer so far (.cache)
  --verbose                prints each task that ACE made wrong, or in which the model saw a value`;
const KEY = 'ace-bench-key-0123456789';
/** Fixed, so that the placeholders and the kept answers repeat. */
const ACE_SECRET = 'a-secret-for-benchmarks-only-0123456789abcdef';

const { values: options } = parseArgs({
  options: {
    url: { type: 'string' },
    model: { type: 'string', default: LOCAL_MODEL },
    half: { type: 'string' },
    kind: { type: 'string', default: '' },
    control: { type: 'boolean' },
    checkout: { type: 'string' },
    cache: { type: 'string', default: '.cache' },
    verbose: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const halves = (['tuning', 'held-out'] satisfies Half[]).filter((half) => (options.half ?? half) === half);
if (options.help || halves.length === 0) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const cache = resolve(options.cache);
mkdirSync(cache, { recursive: true });
/** What the model was last sent, by the `seed` that names each task. */
const seen = new Map<number, string>();
const model = {
  url: options.url ?? (await serveLocalModel(cache, options.model)),
  key: process.env.BENCH_API_KEY,
  file: join(cache, 'answers.jsonl'),
};
const modelUrl = await startRelay(model, (body) => seen.set(JSON.parse(body).seed, body));
const config = { ...parse(starterConfig({}, KEY)), providers: { model: { kind: 'fleet', base_url: modelUrl } } };
const ace = await startAce({ mode: 'embedded', config, env: { ACE_SECRET }, checkout: options.checkout });

async function ask(url: string, { request }: Task, seed: number): Promise<string> {
  const body = JSON.stringify({ model: options.model, temperature: 0, max_tokens: 56, ...request, seed });
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${KEY}` };
  const response = await fetch(`${url}/chat/completions`, { method: 'POST', headers, body });
  if (!response.ok) return `HTTP ${response.status}: ${await response.text()}`;
  const { choices } = (await response.json()) as { choices: [{ message: JudgedMessage }] };
  return textOf(choices[0].message);
}

const isSeen = ({ hidden }: Task, sent: string) => hidden.some((value) => sent.includes(value));

async function run(task: Task, swapped: Task, seed: number) {
  const said = await ask(modelUrl, task, seed);
  const direct = judge(task, said);
  if (direct !== 'right') return { task, direct, sent: '' };
  const control = options.control && judge(swapped, await ask(modelUrl, swapped, seed));
  const answer = await ask(`${ace.url}/v1`, task, seed);
  const [through, sent = ''] = [judge(task, answer), seen.get(seed)];
  if (options.verbose && (through !== 'right' || isSeen(task, sent))) {
    console.log(`${through}: ${sent}\n  directly: ${JSON.stringify(said)}\n  through ACE: ${JSON.stringify(answer)}`);
  }
  return { task, direct, control, through, sent };
}

type Result = Awaited<ReturnType<typeof run>>;

function figuresOf(results: Result[]) {
  const count = (test: (result: Result) => boolean) => results.filter(test).length;
  const [direct, through] = [count((one) => one.direct === 'right'), count((one) => one.through === 'right')];
  return {
    tasks: results.length,
    'right directly': direct,
    'still right': through,
    '%': Math.round((1000 * through) / direct) / 10,
    "another's data": count((one) => one.through === 'foreign'),
    'value seen': count(({ task, sent }) => isSeen(task, sent)),
    ...(options.control && {
      'control: right': count((one) => one.control === 'right'),
      "control: another's": count((one) => one.control === 'foreign'),
    }),
  };
}

for (const half of halves) {
  const isWanted = ({ kind }: Task) => new RegExp(options.kind).test(kind);
  const queue = tasksOf(half).filter(isWanted).entries();
  const swapped = tasksOf(half, true).filter(isWanted);
  const results: Result[] = [];
  const work = async () => {
    for (const [seed, task] of queue) results[seed] = await run(task, swapped[seed] as Task, seed);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const kinds = [...Map.groupBy(results, ({ task }) => task.kind), ['all', results] as const];
  const placeholders = results.flatMap(({ sent }) => sent.match(PLACEHOLDER) ?? []);
  console.log(
    `${half}: ${(sum(placeholders.map(tokensOf)) / placeholders.length).toFixed(1)} o200k tokens a placeholder`,
  );
  console.table(Object.fromEntries(kinds.map(([kind, some]) => [kind, figuresOf(some)])));
}
await ace.stop();
process.exit(0);
