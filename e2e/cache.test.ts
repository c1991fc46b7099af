import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import {
  anthropic,
  ask,
  assistant,
  call,
  doors,
  gemini,
  openAiClient,
  openai,
  PIXEL,
  post,
  responses,
  result,
  surfaces,
  tool,
  user,
} from './doors/index.ts';
import { CACHE_ENV, CACHING, cacheStage, resultOf } from './harness/cache.ts';
import { ADMIN_TOKEN } from './harness/config.ts';
import { describeGateway, execute, failure, liveText, placeholders } from './harness/index.ts';

const tenants = {
  acme: { skills: { ...CACHING, pii_ner: { mode: 'prod' } } },
  'acme:eu': {},
  rival: { skills: CACHING },
  agent: { skills: { semantic_cache: { mode: 'prod', lookup_on_tool_results: true } } },
  watcher: { skills: { semantic_cache: { mode: 'shadow' } } },
};

describeGateway('semantic_cache', { tenants, env: CACHE_ENV }, (gateway) => {
  let systems = 0;
  /** A conversation that no other test has had. */
  const fresh = (more = {}) => {
    const system = `You are desk ${++systems}.`;
    return (...turns) => ({
      system,
      ...more,
      turns: turns.map((turn) => (typeof turn === 'string' ? user(turn) : turn)),
    });
  };
  const send = (conversation, options?, door = openai, tenant = 'rival') =>
    door.send(gateway.as(tenant), conversation, options);
  const tried = async (...request: Parameters<typeof send>) => resultOf(await send(...request));

  it.each(doors.flatMap((door) => [false, true].map((stream) => ({ door, stream, name: door.name }))))(
    'replays on $name, stored with stream $stream, whole and streamed',
    async ({ door, stream }) => {
      gateway.vendors.script = (request) => {
        const [email] = placeholders(liveText(request));
        const calls = [{ name: 'mail', args: `{"to":"${email}"}` }];
        return { thinking: 'Let me see.', text: `Writing to ${email}.`, calls };
      };
      const chat = fresh({ tools: [tool('mail')] });
      const asked = user('Write to ada@example.org');
      const first = await send(chat(asked), { stream }, door, 'acme');
      expect([resultOf(first), first.text]).toEqual(['miss', 'Writing to ada@example.org.']);

      for (const stream of [false, true]) {
        const { turn, usage, headers } = await send(chat(asked), { stream }, door, 'acme');
        expect(turn).toEqual(first.turn);
        expect(usage).toEqual(first.usage);
        expect(headers).toMatchObject({
          'x-ace-cache': 'hit_exact',
          'x-ace-served-by': 'cache',
          'x-ace-cost-usd': '0',
        });
        expect(Object.keys(headers).filter((name) => /ratelimit|^(x-)?request-id|amzn/.test(name))).toEqual([]);
      }
      expect(gateway.vendors.requests).toHaveLength(1);
      // The vendor checks the replayed signatures and call ids.
      await send(chat(asked, first.turn, user(result(first.calls[0].id, 'sent'))), {}, door, 'acme');
    },
  );

  it.each(surfaces)('serves a rewording on $name, and no near miss', async (door) => {
    gateway.vendors.script = (request) => ({ text: `About: ${liveText(request)}` });
    const chat = fresh();
    await cacheStage(gateway, 'rival', await send(chat('How do I lock the account?'), {}, door));
    const reworded = await send(chat('How can I lock the account?'), { stream: true }, door);
    expect([resultOf(reworded), reworded.text]).toEqual(['hit_semantic', 'About: How do I lock the account?']);
    expect(await tried(chat('How do I unlock the account?'), {}, door)).toBe('miss');
    expect((await cacheStage(gateway, 'rival', reworded)).saved_tokens).toBe(25);
  });

  it('misses when anything but the live text differs', async () => {
    const base = { system: 'Customer is on Basic', turns: [user('What is my plan?')] };
    const otherPixel = { ...PIXEL, base64: PIXEL.base64.replace('AAAAEAAAAB', 'AAAAIAAAAB') };
    const variants: Parameters<typeof send>[] = [
      [base],
      [{ ...base, system: 'Customer is on Gold' }],
      [{ ...base, tools: [tool('plans')] }],
      [{ ...base, turns: [user('Hi'), assistant('Hello'), ...base.turns] }],
      [{ ...base, turns: [user(PIXEL, 'What is my plan?')] }],
      [{ ...base, turns: [user(otherPixel, 'What is my plan?')] }],
      [base, { extra: { user: 'u1' } }],
      [base, { extra: { user: 'u2' } }],
      [base, { extra: { seed: 5 } }],
      [base, { extra: { future_knob: { x: [] } } }],
      [base, { model: 'gpt-4o-mini-2024-07-18' }],
      [base, {}, openai, 'agent'],
      [base, {}, anthropic],
      [base, { headers: { 'anthropic-beta': 'some-beta' } }, anthropic],
      [base, { extra: { metadata: { user_id: 'u1' } } }, anthropic],
    ];
    for (const expected of ['miss', 'hit_exact']) {
      for (const variant of variants) expect(await tried(...variant), JSON.stringify(variant)).toBe(expected);
    }
  });

  it.each(['acme', 'rival'])('never gives one person the answer for another, as %s', async (tenant) => {
    const chat = fresh();
    for (const who of ['ada@example.org', 'ben@example.org', 'Maria Gonzalez', 'Maria Lindqvist']) {
      const answer = await send(chat(`What is the balance of ${who}?`), {}, openai, tenant);
      expect(resultOf(answer)).toBe('miss');
      await cacheStage(gateway, tenant, answer);
    }
  });

  it.each(surfaces)('stores only a complete success on $name', async (door) => {
    const asked = fresh()('What is the total?');
    const text = 'The total is twelve.';
    for (const script of [{ error: { status: 503, message: 'Busy' } }, { text, cut: { atDelta: 1, by: 'end' } }]) {
      gateway.vendors.script = script;
      await failure(send(asked, { stream: true }, door));
    }
    gateway.vendors.script = { text: 'The total', capped: true };
    expect(await tried(asked, {}, door)).toBe('miss');
    gateway.vendors.script = { text };
    expect(await tried(asked, {}, door)).toBe('miss');
    expect((await send(asked, {}, door)).text).toBe(text);
    expect(gateway.vendors.requests).toHaveLength(4);
  });

  it('obeys no-store and no-cache', async () => {
    const asked = fresh()('Tell me a joke');
    const said = async (text, directive?) => {
      gateway.vendors.script = { text };
      const answer = await send(asked, { headers: directive && { 'cache-control': directive } });
      return `${resultOf(answer)} ${answer.text}`;
    };
    expect(await said('A', 'no-store')).toBe('bypass A');
    expect(await said('B')).toBe('miss B');
    expect(await said('C', 'no-store')).toBe('bypass C');
    expect(await said('D')).toBe('hit_exact B');
    expect(await said('E', 'No-Cache')).toBe('miss E');
    expect(await said('F')).toBe('hit_exact E');
  });

  it('gives tool calls and signed thinking to exact repeats only', async () => {
    for (const script of [{ calls: [{ name: 'lock', args: '{}' }] }, { thinking: 'Hmm.', text: 'So.' }]) {
      gateway.vendors.script = script;
      const chat = fresh({ tools: [tool('lock')] });
      await cacheStage(gateway, 'rival', await send(chat('How do I lock the account?'), {}, anthropic));
      expect(await tried(chat('How can I lock the account?'), {}, anthropic)).toBe('miss');
    }
  });

  it.each([
    ['rival', 'miss'],
    ['agent', 'hit_semantic'],
  ])('answers a reworded tool result for %s with %s', async (tenant, expected) => {
    const chat = fresh({ tools: [tool('status')] });
    const step = (text) => chat('Check it', assistant(call('c1', 'status', {})), user(result('c1', text)));
    await cacheStage(gateway, tenant, await send(step('The parcel is in transit.'), {}, openai, tenant));
    expect(await tried(step('the parcel is in transit'), {}, openai, tenant)).toBe(expected);
  });

  it('lets a replayed response be continued, until it is deleted', async () => {
    const asked = fresh()('Remember ada@example.org');
    await send(asked, {}, responses, 'acme');
    const [email] = placeholders(liveText(gateway.upstream()));
    const replayed = await send(asked, {}, responses, 'acme');
    expect(resultOf(replayed)).toBe('hit_exact');

    gateway.vendors.script = { text: `It was ${email}.` };
    const next = await send(ask('What was it?'), { extra: { previous_response_id: replayed.id } }, responses, 'acme');
    expect([resultOf(next), next.text]).toEqual(['bypass', 'It was ada@example.org.']);

    await openAiClient(gateway.as('acme')).responses.delete(replayed.id);
    expect(await tried(asked, {}, responses, 'acme')).toBe('miss');
  });

  it('replays through /v1/execute and as a Gemini array', async () => {
    const asked = fresh()('Say it');
    gateway.vendors.script = { text: 'It.' };
    await post(gemini, gateway.as('rival'), gemini.request(asked));
    const { path, body } = gemini.request(asked, { stream: true });
    const array = await post(gemini, gateway.as('rival'), { path: path.replace('?alt=sse', ''), body });
    expect(await array.json()).toMatchObject([{ candidates: [{ content: { parts: [{ text: 'It.' }] } }] }]);
    const events = await (await execute(gateway.as('rival'), gemini, asked, { stream: true })).text();
    expect(events).toMatch(/^data: .*"It\.".*event: ace\.trace.*hit_exact/s);
    expect(gateway.vendors.requests).toHaveLength(1);
  });

  /** Holds the vendor's first answer while identical requests gather behind it, on two edges in a fleet. */
  async function crowd(leaderReply, signal?) {
    const asked = fresh()('What is new?');
    const held = Promise.withResolvers();
    gateway.vendors.script = () =>
      gateway.vendors.requests.length === 1 ? { ...leaderReply, beforeHeaders: () => held.promise } : { text: 'Own' };
    const leader = send(asked, { signal }).catch(() => undefined);
    await vi.waitUntil(() => gateway.vendors.requests.length === 1, 20_000);
    const urls = [gateway.ace.url, (await secondEdge()).url];
    const followers = urls.flatMap((url) =>
      [false, true].map((stream) => openai.send({ ...gateway.as('rival'), url }, asked, { stream })),
    );
    await sleep(200);
    return {
      release: held.resolve,
      texts: async () => (await Promise.all([leader, ...followers])).map((one) => one?.text),
    };
  }
  let second;
  function secondEdge() {
    second ??= gateway.mode === 'fleet' ? gateway.addEdge() : gateway.ace;
    return second;
  }

  it('makes one vendor call for identical requests in flight', async () => {
    const { release, texts } = await crowd({ text: 'Shared' });
    release();
    expect(await texts()).toEqual(Array(5).fill('Shared'));
    expect(gateway.vendors.requests).toHaveLength(1);
  });

  it.each(['fails', 'leaves'])('lets followers go on when the leader %s', async (how) => {
    const abort = new AbortController();
    const { release, texts } = await crowd({ error: { status: 500, message: 'No' } }, abort.signal);
    if (how === 'leaves') abort.abort();
    else release();
    expect(await texts()).toEqual([undefined, ...Array(4).fill('Own')]);
    release();
  });

  it('in shadow serves nothing, and records the hit and whether the vendor agreed', async () => {
    const chat = fresh();
    const watched = async (question, text) => {
      gateway.vendors.script = { text };
      const answer = await send(chat(question), {}, openai, 'watcher');
      expect([resultOf(answer), answer.text]).toEqual([undefined, text]);
      return cacheStage(gateway, 'watcher', answer);
    };
    expect(await watched('What is the fee?', 'The fee is 5 euros.')).toMatchObject({ result: 'miss', stored: true });
    expect(await watched("What's the fee?", 'The fee is 5 euros!')).toMatchObject({
      result: 'hit_semantic',
      agreed: true,
    });
    const repeat = await watched('What is the fee?', 'The fee is 7 euros.');
    expect(repeat).toMatchObject({ mode: 'shadow', outcome: 'applied', result: 'hit_exact', agreed: false });
    expect(repeat.saved_usd).toBeGreaterThan(0);
  });

  it('purges a tenant and its descendants on every edge, for the operator only', async () => {
    const chat = fresh();
    const { url } = await secondEdge();
    const results = (text) =>
      Promise.all(
        ['acme', 'acme:eu', 'rival'].map(async (name) =>
          resultOf(await openai.send({ ...gateway.as(name), url }, chat(text))),
        ),
      );
    const purge = (key, tenant) =>
      post(openai, { url: gateway.ace.url, key }, { path: '/api/v1/admin/cache/purge', body: { tenant } });
    await results('How do I pay?');
    expect((await purge(gateway.as('acme').key, 'acme')).status).toBe(401);
    expect((await purge(ADMIN_TOKEN, 'nobody')).status).toBe(404);
    expect(await results('How do I pay?')).toEqual(Array(3).fill('hit_exact'));
    expect(await (await purge(ADMIN_TOKEN, 'acme')).json()).toEqual({ purged: ['acme', 'acme:eu'] });
    expect(await results('How do I pay?')).toEqual(['miss', 'miss', 'hit_exact']);
  });
});
