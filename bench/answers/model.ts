import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const LOCAL_MODEL = 'HuggingFaceTB/SmolLM2-360M-Instruct';
/** Each has a chat template of its name. Four bits double the speed, which a large model needs on a CPU. */
const FAMILIES = [
  { name: 'smollm', bits: 8 },
  { name: 'granite', bits: 4 },
];
/** How many requests the server works on together. */
export const AT_ONCE = 8;
const PORT = 18_431;
const START_SECONDS = 120;

const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: ['ignore', 2, 2] });

/** Serves a model with llama.cpp on loopback until this process exits. The first use installs both in `cache`. */
export async function serveLocalModel(cache: string, model: string): Promise<string> {
  const family = FAMILIES.find(({ name }) => model.toLowerCase().includes(name));
  if (!family) throw new Error(`${model} is not a SmolLM2 or Granite 3 model. Serve it yourself, and give --url.`);
  const prefix = join(cache, 'llama');
  const weights = join(cache, `${basename(model)}.gguf`);
  mkdirSync(cache, { recursive: true });
  if (!existsSync(join(prefix, 'bin/llama-server')))
    run('micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', 'llama.cpp');
  if (!existsSync(weights)) {
    const python = join(cache, 'gguf');
    run('python3', '-m', 'venv', python);
    run(join(python, 'bin/pip'), 'install', '--quiet', 'gguf', 'huggingface_hub', 'ml_dtypes', 'safetensors');
    run(join(python, 'bin/python'), join(import.meta.dirname, 'write_gguf.py'), model, String(family.bits), weights);
  }

  const template = join(import.meta.dirname, `${family.name}.jinja`);
  const serving = `--host 127.0.0.1 --port ${PORT} --ctx-size 8192 --parallel ${AT_ONCE} --cache-ram 0 --jinja`.split(
    ' ',
  );
  const server = spawn(
    join(prefix, 'bin/llama-server'),
    ['--model', weights, '--chat-template-file', template, ...serving],
    { env: {}, stdio: 'ignore' },
  );
  server.unref();
  process.once('exit', () => server.kill());
  const url = `http://127.0.0.1:${PORT}/v1`;
  for (let waited = 0; waited < START_SECONDS; waited++) {
    if ((await fetch(`${url}/health`).catch(() => undefined))?.ok) return url;
    await sleep(1000);
  }
  throw new Error('llama-server did not start');
}
