import { expect, test } from 'vitest';
import { admin, api, eventually, workFolder } from './control/support.ts';
import { ask, assistant, openai, user } from './doors/index.ts';
import { WITH_ADMIN } from './harness/config.ts';
import { describeGateway, execute, REDACTING, redisEnv, sinksAfter, stageOf, tenantKey } from './harness/index.ts';

const [STRONG, WEAK, CHEAPEST] = ['gpt-4.1', 'gpt-4.1-mini', 'gpt-4.1-nano'];
const routing = { llm_router: { mode: 'prod', allowlist: ['gpt-4o', STRONG, WEAK, CHEAPEST] } };
const tenants = {
  shop: { skills: routing },
  other: { skills: routing },
  clinic: { skills: { ...REDACTING.skills, ...routing }, redaction: { patterns: { WARD: 'ward [a-z ]+ west' } } },
};

const THINGS = 'lamp kettle chair bicycle blanket printer toaster mirror helmet guitar ladder zeppelin'.split(' ');
const COLOURS = 'red green blue black white small large new old wooden'.split(' ');
const things = THINGS.flatMap((thing) => COLOURS.map((colour) => `${colour} ${thing}`));
/** The shared model leaves the first alone, and takes the second for easy. */
const slogan = (thing) => `Write a slogan for our ${thing}.`;
const inventor = (thing) => `Who invented the ${thing}?`;
const handover = (thing, ward) =>
  `Write a label for the ${thing} in ward ${ward} west, and send it to ana@example.org.`;

const { write, ace } = workFolder();
const graded = (name, rows) =>
  write(name, rows.map(([prompt, weak]) => JSON.stringify({ prompt, strong: 1, weak })).join('\n'));
graded(
  'shop.jsonl',
  things.flatMap((thing) => [
    [slogan(thing), 1],
    [inventor(thing), 0],
  ]),
);
graded(
  'clinic.jsonl',
  things.flatMap((thing) => ['oak', 'elm'].map((ward) => [handover(thing, ward), 1])),
);
graded(
  'useless.jsonl',
  things.flatMap((thing) => [
    [slogan(thing), 0],
    [inventor(thing), 0],
  ]),
);
graded('repeats.jsonl', Array(400).fill([slogan('lamp'), 1]));

describeGateway('ace router calibrate --tenant', { tenants, env: WITH_ADMIN }, (gateway) => {
  const pair = (tenant) => `--tenant ${tenant} --strong ${STRONG} --weak ${WEAK}`;
  const run = (line) => ace(`router ${line} --url ${gateway.ace.url}`, WITH_ADMIN);
  const listed = async () => JSON.parse((await run('list --json')).out).calibrations;
  async function stageFor(tenant, conversation, { model = STRONG, url = gateway.ace.url } = {}) {
    const response = await execute({ url, key: tenantKey(tenant) }, openai, conversation, { model });
    return stageOf((await response.json()).trace, 'llm_router');
  }
  const [liked, failed] = [ask(slogan('red lamp')), ask(inventor('red lamp'))];

  // What the command decides by itself is the same beside a fleet.
  const once = test.runIf(gateway.mode === 'embedded');

  once('a dry run reports, and what cannot be calibrated is refused; neither stores anything', async () => {
    const { out } = await run(`calibrate shop.jsonl ${pair('shop')} --dry-run`);
    expect(out).toMatch(/^calibrated +0\.7\d\d +(4\d|50)\.\d% +100\.0% /m);
    for (const [line, message] of [
      ['calibrate shop.jsonl --tenant shop', 'together'],
      [`calibrate shop.jsonl ${pair('nobody')}`, 'no tenant "nobody"'],
      [`calibrate shop.jsonl ${pair('shop')}x`, `which has: gpt-4o, ${STRONG}`],
      [`calibrate repeats.jsonl ${pair('shop')}`, 'at least 150 different ones'],
      [`remove ${pair('shop')}`, 'no calibration'],
    ]) {
      expect(await run(line)).toMatchObject({ code: 1, err: expect.stringContaining(message) });
    }
    expect(await listed()).toEqual([]);
  });

  test('every edge scores that tenant and pair by it, and no prompt is kept', async () => {
    expect(await stageFor('shop', liked)).toMatchObject({ why: 'unfamiliar', chosen: STRONG });
    expect(await stageFor('shop', failed)).toMatchObject({ why: 'easy', chosen: CHEAPEST });
    const urls = [gateway.ace.url, ...(gateway.mode === 'fleet' ? [(await gateway.addEdge()).url] : [])];

    const sinks = await sinksAfter(gateway, async () => {
      expect((await run(`calibrate shop.jsonl ${pair('shop')}`)).out).toContain('Stored for shop');
    });
    expect(Object.values(sinks).join()).not.toContain('zeppelin');
    for (const url of urls) {
      await eventually(() => stageFor('shop', liked, { url })).toMatchObject({ why: 'easy', calibrated: true });
      expect(gateway.upstream().model).toBe(WEAK);
      expect(await stageFor('shop', failed, { url })).toMatchObject({ why: 'hard', chosen: STRONG });
    }
    expect(await stageFor('shop', ask('Fix the bug in main.py'))).toMatchObject({ why: 'unfamiliar', chosen: STRONG });
    for (const stage of [await stageFor('other', failed), await stageFor('shop', failed, { model: 'gpt-4o' })]) {
      expect(stage).toMatchObject({ why: 'easy', chosen: CHEAPEST });
      expect(stage).not.toHaveProperty('calibrated');
    }
    const summary = { tenant: 'shop', strong: STRONG, weak: WEAK, prompts: 240, quality: 1, status: 'current' };
    expect(await listed()).toMatchObject([summary]);
    expect((await listed())[0]).not.toHaveProperty('weights');
  });

  test('removing it brings the shared scores back, moves no conversation, and is audited', async () => {
    const opening = user(slogan('blue chair'));
    expect(await stageFor('shop', { turns: [opening] })).toMatchObject({ chosen: WEAK });
    expect(await run(`remove ${pair('shop')}`)).toMatchObject({ code: 0 });
    await eventually(() => stageFor('shop', liked)).toMatchObject({ why: 'unfamiliar', chosen: STRONG });
    const turns = [opening, assistant('Sit easy.'), user('Another')];
    expect(await stageFor('shop', { turns })).toMatchObject({ why: 'conversation', chosen: WEAK });

    expect(await listed()).toEqual([]);
    expect((await admin(gateway.ace, '/audit?limit=2')).body.entries).toMatchObject([
      {
        who: expect.stringContaining('sam'),
        what: `removed the router's calibration of shop for ${STRONG} and ${WEAK}`,
      },
      { who: expect.stringContaining('sam'), what: expect.stringContaining('calibrated the router of shop') },
    ]);
  });

  once("graded prompts are read through the tenant's redaction, as live ones are", async () => {
    expect(await run(`calibrate clinic.jsonl ${pair('clinic')}`)).toMatchObject({ code: 0 });
    const live = ask(handover('red lamp', 'silver birch upper floor'));
    await eventually(() => stageFor('clinic', live)).toMatchObject({ why: 'easy', calibrated: true });
  });

  once('a weak model that is the dearer one is refused', async () => {
    const swapped = await run(`calibrate shop.jsonl --tenant shop --strong ${WEAK} --weak ${STRONG}`);
    expect(swapped).toMatchObject({ code: 1, err: expect.stringContaining('can never stand in') });
  });

  test("the command also works on the deployment's own store, and bad marks stop routing", async () => {
    const env = gateway.redis ? redisEnv(gateway.redis.url) : { ACE_DATA_DIR: gateway.ace.dir };
    expect((await ace(`router calibrate useless.jsonl ${pair('other')}`, env)).out).toContain('routes nothing');
    await eventually(() => stageFor('other', failed)).toMatchObject({ why: 'hard', chosen: STRONG });
  });

  test("one from another release's model routes nothing, and a tenant's key can store none", async () => {
    const figures = { threshold: 1, prompts: 200, routed: 1, quality: 1 };
    const stale = { tenant: 'shop', strong: STRONG, weak: WEAK, weights: 'AAAA', model_checksum: 1, ...figures };
    expect((await api(gateway.as('shop'), '/api/v1/admin/router/calibrations', stale)).status).toBe(401);
    expect((await admin(gateway.ace, '/router/calibrations', { ...stale, threshold: 2 })).status).toBe(400);
    expect((await admin(gateway.ace, '/router/calibrations', stale)).status).toBe(200);
    await eventually(() => stageFor('shop', failed)).toMatchObject({ why: 'stale_calibration', chosen: STRONG });
    expect((await run('list --tenant shop')).out).toMatch(/^tenant .*\nshop .* stale\n$/);
  });
});
