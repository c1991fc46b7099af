import { freePort } from '@ace/stores';
import { describe, expect, test } from 'vitest';
import { anthropic, ask, assistant, call, deliveries, openai, result, tool, user } from '../doors/index.ts';
import { describeGateway, get, sinksAfter, stageOf, tenantKey, warnings } from '../harness/index.ts';
import { WITH_MODEL } from '../harness/model.ts';
import { textOf } from '../vendors/index.ts';
import { procedures, REFUND, VERIFY } from './support.ts';

const SKILL = 'skill_knowledge_graph';
const on = (mode = 'prod') => ({ skills: { pii_ner: { mode: 'prod' }, [SKILL]: { mode } } });
const names = ['acme', 'api', 'other', 'late', 'killed', 'shed', 'mined'];
const tenants = { ...Object.fromEntries(names.map((name) => [name, on()])), shadow: on('shadow'), off: {} };
const TASK = 'I would like a refund for my order';
const LONG = { timeout: 20_000 };

describeGateway('procedures', { tenants, env: WITH_MODEL }, (gateway) => {
  const write = (tenant) => procedures(gateway.as(tenant), 'PATCH', '', { procedures: [REFUND, VERIFY] });
  const opening = () => textOf(gateway.upstream().conversation.turns[0]);
  const stage = async (tenant, { headers }) => {
    const read = () => get(gateway.as(tenant), `/api/v1/traces/${headers['x-ace-request-id']}`);
    await expect.poll(async () => (await read()).status, LONG).toBe(200);
    return stageOf(await (await read()).json(), SKILL);
  };
  const setSkill = async (tenant, mode, disabled_procedure_ids = []) => {
    const body = JSON.stringify({ skills: { [SKILL]: mode }, skill_params: { [SKILL]: { disabled_procedure_ids } } });
    const init = { method: 'POST', headers: openai.headers(tenantKey(tenant)), body };
    expect((await fetch(`${gateway.ace.url}/api/v1/dev_key/skills`, init)).status).toBe(200);
  };

  let answers = 0;
  /** A conversation whose every answer is its own. `say` gives what the opening turn went upstream as. */
  const converse = (tenant, { door = anthropic, stream = false, task = TASK, calling = false } = {}) => {
    const turns = [];
    return async (text = turns.length > 0 ? 'Go on' : task, target = gateway.as(tenant)) => {
      const calls = calling ? [{ id: `c${answers}`, name: 'note', args: `{"n": ${answers}}` }] : [];
      gateway.vendors.script = { thinking: 'Hm.', text: calling ? undefined : `Answer ${answers}`, calls };
      answers++;
      const asked = turns.at(-1)?.parts.find(({ type }) => type === 'call');
      turns.push(user(asked ? result(asked.id, 'ok') : text));
      const answer = await door.send(target, { tools: [tool('note')], turns }, { stream });
      turns.push(answer.turn);
      const changes = warnings(answer.headers).filter((code) => /history|thinking/.test(code));
      return { sent: opening(), changes, headers: answer.headers };
    };
  };

  test('the API creates, reads, replaces and deletes, for one tenant', async () => {
    const api = (...args) => procedures(gateway.as('api'), ...args);
    expect((await api('POST', '', VERIFY)).status).toBe(201);
    expect((await api('POST', '', VERIFY)).status).toBe(409);
    expect((await api('PUT', '/refund', REFUND)).body).toEqual({ ...REFUND, mined: false });
    expect((await api('PUT', '/refund', { ...(await api('GET', '/refund')).body, title: 'New' })).status).toBe(200);
    expect((await api('GET')).body.procedures.map(({ title }) => title)).toEqual(['New', 'Identity check']);
    expect((await procedures(gateway.as('other'), 'GET')).body).toEqual({ procedures: [] });
    expect((await procedures(gateway.as('other'), 'DELETE', '/refund')).status).toBe(404);
    expect((await procedures({ url: gateway.ace.url, key: 'wrong' }, 'GET')).status).toBe(401);

    for (const [change, message] of [
      [{ requires: ['refund'] }, 'would require itself'],
      [{ requires: ['nothing'] }, 'does not exist'],
      [{ steps: [] }, 'steps'],
      [{ title: 'x'.repeat(201) }, 'title'],
      [{ step: 'x' }, 'step'],
      [{ id: 'another' }, 'different ids'],
    ]) {
      const refused = { status: 400, body: { error: { message: expect.stringContaining(message) } } };
      expect(await api('PUT', '/verify', { ...VERIFY, ...change })).toMatchObject(refused);
    }
    const refusal = async (change) => (await api('POST', '', { ...VERIFY, ...change })).body.error.message;
    expect(await refusal({ id: undefined, requires: ['nothing'] })).toMatch(/^This procedure requires "nothing"/);
    expect(await refusal({ id: '_a' })).toContain('starting with a letter or digit');
    const statuses = [];
    for (const id of ['verify', 'refund', 'verify', 'verify']) statuses.push((await api('DELETE', `/${id}`)).status);
    expect(statuses).toEqual([409, 204, 204, 404]);
  });

  describe.each(deliveries)('$name', ({ door, stream, name }) => {
    test.each(['text', 'calls'])('a new procedure skips an old conversation that opened alike (%s)', async (kind) => {
      const options = { door, stream, calling: kind === 'calls', task: `${TASK} (${name}, ${kind})` };
      for (const id of ['refund', 'verify']) await procedures(gateway.as('late'), 'DELETE', `/${id}`);
      const [old, fresh] = [converse('late', options), converse('late', options)];
      expect((await old()).sent).toBe(options.task);
      await write('late');
      const { sent, changes } = await fresh();
      expect(sent).toMatch(/^I would.*\n<procedures>.*Ask for the PIN.*Pay back to the same card\n<\/procedures>$/s);
      expect(changes).toEqual([]);
      for (let turn = 0; turn < 2; turn++) {
        expect(await old()).toMatchObject({ sent: options.task, changes: [] });
        expect(await fresh()).toMatchObject({ sent, changes: [] });
      }
    });
  });

  test('a conversation repeated word for word gets the newer procedure, and keeps it', async () => {
    const run = async () => {
      gateway.vendors.script = { thinking: 'Hm.', text: 'Yes.' };
      const [turns, seen] = [[], new Set()];
      for (const text of [`${TASK}, again`, 'Go on', 'Go on', 'Bye']) {
        turns.push(user(text));
        const { turn, headers } = await anthropic.send(gateway.as('late'), { turns });
        turns.push(turn);
        seen.add(opening());
        expect(warnings(headers)).toEqual([]);
      }
      return [...seen];
    };
    await write('late');
    expect(await run()).toEqual([expect.stringContaining('same card')]);
    await procedures(gateway.as('late'), 'PUT', '/refund', { ...REFUND, steps: ['Give a voucher'] });
    expect(await run()).toEqual([expect.stringContaining('voucher')]);
  });

  test('a running conversation keeps its procedure when that is deleted', async () => {
    await write('acme');
    const say = converse('acme');
    const { sent, headers } = await say();
    const measures = { outcome: 'applied', procedures: ['verify', 'refund'], score: expect.any(Number) };
    expect(await stage('acme', { headers })).toMatchObject(measures);
    expect((await stage('acme', { headers })).saved_usd).toBeLessThan(0);
    await procedures(gateway.as('acme'), 'DELETE', '/refund');
    expect(await say()).toMatchObject({ sent, changes: [] });
  });

  test('nothing is added for another task, another tenant, or a conversation under way', async () => {
    await write('acme');
    await openai.send(gateway.as('acme'), ask('Write a poem about autumn'));
    expect(opening()).toBe('Write a poem about autumn');
    await openai.send(gateway.as('other'), ask(TASK));
    expect(opening()).toBe(TASK);
    await openai.send(gateway.as('acme'), { turns: [user('Refund my order'), assistant('Which?'), user('That one')] });
    expect(gateway.upstream().body).not.toContain('procedures');
  });

  test("an agent's tagged context is not taken for the task", async () => {
    await write('acme');
    const context = `<context>${'The build uses make and gcc. '.repeat(100)}</context>`;
    await anthropic.send(gateway.as('acme'), { turns: [user(context, TASK)] });
    expect(opening()).toContain('same card');
  });

  test('the kill switch acts on every running conversation, once', async () => {
    await write('killed');
    const [first, second] = [converse('killed'), converse('killed')];
    for (const say of [first, first, second]) expect((await say()).sent).toContain('Ask for the PIN');
    const changes = ['history_changed', 'thinking_dropped'];

    await setSkill('killed', 'prod', ['verify']);
    const partly = await first();
    expect(partly).toMatchObject({ sent: expect.stringContaining('same card'), changes });
    expect(partly.sent).not.toContain('PIN');

    await setSkill('killed', 'prod', ['refund']);
    expect(await converse('killed')()).toMatchObject({ sent: TASK, changes: [] });
    for (const say of [first, second]) {
      const turn = await say();
      expect(turn).toMatchObject({ sent: TASK, changes });
      expect((await stage('killed', turn)).withheld).toContain('refund');
    }

    await setSkill('killed', 'prod', []);
    expect((await converse('killed')()).sent).toContain('same card');
    for (const say of [first, second]) expect(await say()).toMatchObject({ sent: TASK, changes: ['thinking_dropped'] });
  });

  test('a disabled procedure does not return when the same turn is sent again', async () => {
    await write('killed');
    const turns = [user(`${TASK}, resent`)];
    const send = () => openai.send(gateway.as('killed'), { turns });
    turns.push((await send()).turn, user('Go on'));
    expect(opening()).toContain('same card');
    for (const disabled of [['refund'], []]) {
      await setSkill('killed', 'prod', disabled);
      await send();
      expect(opening()).toBe(`${TASK}, resent`);
    }
  });

  test('turning the skill on leaves running conversations alone, and turning it off says so', async () => {
    await write('off');
    const [old, fresh] = [converse('off'), converse('off')];
    await old();
    await setSkill('off', 'prod');
    expect((await fresh()).sent).toContain('same card');
    expect(await old()).toMatchObject({ sent: TASK, changes: [] });
    expect(await fresh()).toMatchObject({ sent: expect.stringContaining('same card'), changes: [] });
    await setSkill('off', 'off');
    expect(await fresh()).toMatchObject({ sent: TASK, changes: ['history_changed', 'thinking_dropped'] });
  });

  test('shadow changes nothing, and records what it would add', async () => {
    await write('shadow');
    const say = converse('shadow');
    for (let turn = 0; turn < 2; turn++) {
      const said = await say();
      expect(said.sent).toBe(TASK);
      expect(await stage('shadow', said)).toMatchObject({ mode: 'shadow', procedures: ['verify', 'refund'] });
    }
  });

  test.runIf(gateway.mode === 'fleet')(
    'an edge that cannot reach the service replays, and reports a skip',
    async () => {
      await write('shed');
      const say = converse('shed');
      const { sent } = await say();
      const { url } = await gateway.addEdge({ ACE_KNOWLEDGE_URL: `127.0.0.1:${await freePort()}` });
      const cutOff = { url, key: tenantKey('shed') };
      for (const target of [cutOff, undefined, cutOff])
        expect(await say('More', target)).toMatchObject({ sent, changes: [] });

      const task = 'Give me my money back';
      const unlucky = converse('shed', { task });
      expect(await stage('shed', await unlucky(task, cutOff))).toMatchObject({ skipped: SKILL, reason: 'unavailable' });
      expect((await converse('shed', { task })()).sent).toContain('same card');
      expect(await unlucky()).toMatchObject({ sent: task, changes: [] });
      expect((await procedures(cutOff, 'GET')).status).toBe(503);
    },
  );

  test('recurring tool calls become a procedure, and no word of a user is kept', async () => {
    const target = gateway.as('mined');
    const steps = ['find_user', 'get_order', 'cancel_order'];
    const tools = steps.map(tool);
    const mined = async () => (await procedures(target, 'GET')).body.procedures.map((one) => one.steps);
    const sinks = await sinksAfter(gateway, async () => {
      await write('other');
      for (const run of [1, 2, 3]) {
        const turns = [user(`Please cancel my order of ${run} xylophones`)];
        for (const step of steps) {
          const id = `${step}_${run}`;
          turns.push(assistant(call(id, step, { id: 'xylophones', 'xylophones for me': 1 })), user(result(id, 'ok')));
          await openai.send(target, { tools, turns });
        }
      }
      await expect.poll(mined, LONG).toEqual([steps.map((step) => `Call ${step}(id)`)]);
    });
    expect(JSON.stringify(sinks)).not.toMatch(/xylophone|same card/);

    for (const { door } of deliveries.filter(({ stream }) => !stream)) {
      await door.send(target, { tools, turns: [user('Cancel my order of xylophones')] });
      expect(opening(), door.name).toContain('3. Call cancel_order(id)');
    }
    await openai.send(target, ask('Cancel my order of xylophones'));
    expect(opening()).not.toContain('cancel_order');
  });
});
