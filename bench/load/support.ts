import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { tenantKey, withKeys } from '../../e2e/harness/config.ts';
import { PRIVATE_DOMAIN, type VendorCounts } from './vendor.ts';

export async function startVendor() {
  const child = fork(new URL('./vendor.ts', import.meta.url));
  const [port] = await once(child, 'message');
  const url = `http://127.0.0.1:${port}`;
  return {
    counts: async () => (await (await request(url)).body.json()) as VendorCounts,
    /** Sends one more frame on every open stream. */
    delta: async () => (await request(`${url}/delta`)).body.dump(),
    stop: () => child.kill(),
    /** An `ace.yaml` that sends these tenants here. */
    config: (tenants: Record<string, object>) => ({
      providers: { openai: { kind: 'openai', base_url: `${url}/v1`, api_keys: ['none'], models: ['gpt-*'] } },
      tenants: withKeys(tenants),
    }),
  };
}

export const chatBody = (content: string, more?: object): string =>
  JSON.stringify({ model: 'gpt-4o', messages: [{ role: 'user', content }], ...more });

/** About `chars` of prose that no other `id` shares a sentence of, with one address in it. */
export function prose(id: number, chars: number): string {
  let text = `Write to buyer${id}${PRIVATE_DOMAIN} about the late delivery.`;
  for (let line = 0; text.length < chars; line++) {
    text += `  Crate ${line} of order ${id} left the depot on time, and the carrier has not yet said where it is.`;
  }
  return text;
}

export async function call(url: string, tenant: string, path: string, body?: string | Buffer) {
  const headers = { authorization: `Bearer ${tenantKey(tenant)}` };
  const response = await request(url + path, { method: body ? 'POST' : 'GET', headers, body });
  return { status: response.statusCode, headers: response.headers, text: await response.body.text() };
}

/** Polls until `holds`; a check that throws has not held yet. */
export async function until(holds: () => boolean | Promise<boolean>, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  while (!(await Promise.try(holds).catch(() => false))) {
    if (performance.now() > deadline) throw new Error(`not within ${limitMs} ms: ${holds}`);
    await sleep(50);
  }
}

/** Every skill that calls a service. */
export const EVERY_SKILL = {
  pii_ner: { mode: 'prod' },
  injection_guard: { mode: 'prod' },
  semantic_cache: { mode: 'prod' },
  llm_router: { mode: 'prod', allowlist: ['gpt-4o', 'gpt-4o-mini'] },
  skill_knowledge_graph: { mode: 'prod' },
  prompt_compaction: { mode: 'prod' },
};

/** Without a procedure there would be nothing to recall. */
export async function writeProcedure(url: string, tenant: string): Promise<void> {
  const procedure = { id: 'refund', title: 'Refund', when: 'A customer wants money back', steps: ['Find the order'] };
  const { status, text } = await call(url, tenant, '/api/v1/procedures', JSON.stringify(procedure));
  if (status >= 300) throw new Error(text);
}
