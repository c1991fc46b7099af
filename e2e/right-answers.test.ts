import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import {
  anthropic,
  ask,
  assistant,
  call,
  converse,
  deliveries,
  doors,
  gemini,
  openai,
  responses,
  result,
  user,
} from './doors/index.ts';
import { describeGateway, labelled, liveText, placeholders, REDACTING, REQUIRING, warnings } from './harness/index.ts';

const starter = { ...REQUIRING, skills: { ...REQUIRING.skills, prompt_compaction: { mode: 'prod' } } };
const tenants = { starter, lax: REDACTING };
const RECORDS = '1. Tom Baker, $12\n2. Maria Gonzalez, $340\n3. Priya Raman, $77';
const objectOf = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const toolOf = (name, properties, description = 'Saves it.') => ({ name, description, schema: objectOf(properties) });
const fits = (schema, value) =>
  new Ajv({ strict: false, formats: { email: /@/, date: /^\d{4}-\d\d-\d\d$/ } }).validate(schema, value);

/** A model that finds the one record that shares every word, or digest, of the name in the question. */
function lookUp({ conversation }) {
  const wordsOf = (text) => text.match(/[A-Z][a-z]+/g) ?? [];
  const name = wordsOf(liveText({ conversation }).replace(/What|Ms/g, ''));
  const rows = conversation.system.split('\n').filter((row) => name.every((word) => wordsOf(row).includes(word)));
  return { text: rows.join() };
}

describeGateway('the answer stays right', { tenants }, (gateway) => {
  describe.each(doors)('$name', (door) => {
    test.each(['starter', 'lax'])(
      'a question finds its record in the system prompt, for the %s tenant',
      async (tenant) => {
        gateway.vendors.script = lookUp;
        for (const name of ['Maria Gonzalez', 'Maria', 'Ms Gonzalez']) {
          const answer = await door.send(gateway.as(tenant), {
            system: RECORDS,
            turns: [user(`What is the balance of ${name}?`)],
          });
          expect(answer.text).toBe('2. Maria Gonzalez, $340');
          expect(warnings(answer.headers)).not.toContain('history_changed');
        }
        const systems = new Set(gateway.vendors.requests.map(({ conversation }) => conversation.system));
        expect([...systems].map(labelled)).toEqual([
          tenant === 'lax' ? RECORDS : '1. [PERSON], $12\n2. [PERSON], $340\n3. [PERSON], $77',
        ]);
      },
    );
  });

  test('a value stays in clear only in requests whose unscanned instructions carry it', async () => {
    const turns = [user('Write to kim@example.org and lee@example.org')];
    const send = async (instructions) => {
      const { headers } = await openai.send(gateway.as('lax'), { ...instructions, turns });
      expect(warnings(headers)).toEqual([]);
      return labelled(liveText(gateway.upstream()));
    };
    expect(await send({})).toBe('Write to [EMAIL] and [EMAIL]');
    expect(await send({ system: 'Support is kim@example.org' })).toBe('Write to kim@example.org and [EMAIL]');
    expect(await send({ tools: [toolOf('mail', { to: { enum: ['lee@example.org'] } })] })).toBe(
      'Write to [EMAIL] and lee@example.org',
    );
    expect(await send({ system: 'Be brief' })).toBe('Write to [EMAIL] and [EMAIL]');
  });

  test('a value that was missed in the system prompt is hidden there for the conversation that knows it', async () => {
    const system = 'The conservatory is closed.';
    const send = (turns) => openai.send(gateway.as('starter'), { system, turns });
    const turns = [user('Hello')];
    await send(turns);
    expect(gateway.upstream().conversation.system).toBe(system);

    turns.push(assistant('Yes?'), user('{"password": "conservatory"}'));
    expect(warnings((await send(turns)).headers)).toEqual(['history_changed']);
    const varied = `The ${placeholders(liveText(gateway.upstream()))} is closed.`;
    expect(gateway.upstream().conversation.system).toBe(varied);
    expect(warnings((await send([...turns, assistant('Closed.'), user('Thanks')])).headers)).toEqual([]);
    expect(gateway.upstream().conversation.system).toBe(varied);

    await send([user('Good day')]);
    expect(gateway.upstream().conversation.system).toBe(system);
  });

  describe.each(deliveries)('$name', ({ door, stream }) => {
    const send = (conversation) => door.send(gateway.as('starter'), conversation, { stream });

    test("a tool's schema admits the placeholders, and the call is valid against the caller's own", async () => {
      const tool = toolOf(
        'save',
        {
          phone: { type: 'string', pattern: '^[0-9-]+$' },
          born: { type: 'string', format: 'date' },
          card: { type: 'integer' },
          owner: { type: 'string', enum: ['ada@example.org', 'ben@example.org'] },
          limit: { type: 'integer' },
        },
        'Ask ada@example.org first.',
      );
      gateway.vendors.script = (request) => {
        const [phone, born, card, owner] = placeholders(liveText(request));
        const { schema } = request.conversation.tools[0];
        const input = { phone, born, card, owner, limit: 3 };
        expect([fits(schema, input), fits(schema, { ...input, phone: 'none' }), schema.properties.limit]).toEqual([
          true,
          false,
          { type: 'integer' },
        ]);
        return { calls: [{ name: 'save', args: JSON.stringify(input) }] };
      };
      const text = 'Phone (202) 555-0147, born March 12, 1985, card 4111 1111 1111 1111, owner ben@example.org';
      const { calls } = await send({ tools: [tool], turns: [user(text)] });
      expect(gateway.upstream().body).not.toMatch(/example\.org|555|1985|4111/);
      expect(JSON.parse(calls[0].args)).toEqual({
        phone: '202-555-0147',
        born: '1985-03-12',
        card: 4111111111111111,
        owner: 'ben@example.org',
        limit: 3,
      });
    });

    test("a value that the model means to make up is bound by the caller's schema, and comes bare", async () => {
      const tool = toolOf('save', { born: { type: 'string', format: 'date' } });
      gateway.vendors.script = ({ conversation }) => {
        const input = { born: '[ACE_NEW]2000-01-01' };
        const takes = (value) => fits(conversation.tools[0].schema, value);
        expect([takes(input), takes({ born: '[ACE_NEW]May' })]).toEqual([true, false]);
        return { calls: [{ name: 'save', args: JSON.stringify(input) }] };
      };
      const { calls } = await send({ tools: [tool], turns: [user('I was born on 1985-03-12. Make up a user.')] });
      expect(JSON.parse(calls[0].args)).toEqual({ born: '2000-01-01' });
    });

    test("an edit quotes the file's own bytes, and returns as the model wrote it", async () => {
      const file = String.raw`parse('{"first_name": "O\'Brien", "last_name": "Jos\u00e9"}')`;
      const tools = [toolOf('edit', { old_string: { type: 'string' } })];
      const turns = [user('Fix it'), assistant(call('c1', 'edit', {})), user(result('c1', file))];
      let written;
      gateway.vendors.script = (request) => {
        written ??= { old_string: liveText(request) };
        return { calls: [{ id: 'c2', name: 'edit', args: JSON.stringify(written) }] };
      };
      const answer = await send({ tools, turns });
      expect(written.old_string).not.toMatch(/Brien|Jos/);
      expect(JSON.parse(answer.calls[0].args)).toEqual({ old_string: file });
      await send({ tools, turns: [...turns, answer.turn, user(result(answer.calls[0].id, 'done'))] });
      expect(JSON.parse(gateway.upstream().conversation.turns[3].parts.at(-1).args)).toEqual(written);
    });
  });

  const schema = objectOf({ phone: { type: 'string', pattern: '^[0-9-]+$' } });
  test.each(
    [
      [openai, { response_format: { type: 'json_schema', json_schema: { name: 'out', strict: true, schema } } }],
      [responses, { text: { format: { type: 'json_schema', name: 'out', strict: true, schema } } }],
      [anthropic, { output_config: { format: { type: 'json_schema', schema } } }],
      [
        converse,
        {
          outputConfig: {
            textFormat: { type: 'json_schema', structure: { jsonSchema: { schema: JSON.stringify(schema) } } },
          },
        },
      ],
      [gemini, { generationConfig: { responseMimeType: 'application/json', responseJsonSchema: schema } }],
    ].map(([door, extra]) => ({ door, extra })),
  )("the answer's schema on $door.name is widened only for a value that fits it", async ({ door, extra }) => {
    gateway.vendors.script = (request) => ({ text: JSON.stringify({ phone: placeholders(liveText(request))[0] }) });
    const send = async (text) => {
      const { path, body } = door.request(ask(text), { extra });
      const headers = { 'content-type': 'application/json', ...door.headers(gateway.as('starter').key) };
      return (await fetch(gateway.ace.url + path, { method: 'POST', headers, body: JSON.stringify(body) })).text();
    };
    expect(await send('Extract as JSON: phone (202) 555-0147')).toContain(String.raw`{\"phone\":\"202-555-0147\"}`);
    expect(gateway.upstream().body).toContain('(PHONE)_');
    await send('Extract as JSON: ada@example.org');
    expect(gateway.upstream().body).toContain('^[0-9-]+$');
    expect(gateway.upstream().body).not.toMatch(/anyOf|\(EMAIL\)_/);
  });

  const phone = { type: 'string', pattern: '^[0-9-]{12}$' };
  const born = { type: 'string', format: 'date' };
  test.each([
    ['a phone', 'Fill in: phone 202-555-0147', { phone }, '718-555-0100', false],
    ['a birth date', 'Fill in: born on 1985-03-12', { born }, '2000-01-01', false],
    [
      'a phone beside a number in sight',
      'Fill in: phone 202-555-0147, order 12345678',
      { phone },
      '718-555-0100',
      true,
    ],
    ['a birth date beside another date', 'In 2020: born on 1985-03-12', { born }, '2000-01-01', true],
    ['a value of its shape', 'I am on 202-555-0147', { reach: phone }, '718-555-0100', false],
    ['a value of its format', 'Ask ada@example.org', { to: { format: 'email' } }, 'ben@example.org', false],
    ['a value of its length', 'Tel. 202-555-0147', { phone: { minLength: 10, maxLength: 14 } }, '718-555-0100', false],
    ['a short one', 'phone 202-555-0147', { phone: { maxLength: 12 } }, '718-555-0100', false],
    ['a long one', 'phone 202-555-0147', { phone: { maxLength: 40 } }, '718-555-0100', true],
    ['an amount', 'Three, to 202-555-0147', { amount: { type: 'string', pattern: '^[0-9]+$' } }, '3', true],
    ['another date', 'Born on 1985-03-12. Book May Day.', { start: born }, '2000-05-01', true],
    ['a way to give none', 'phone 202-555-0147', { phone: { ...phone, pattern: '^([0-9-]+|N/A)$' } }, 'N/A', true],
    ['a null', 'phone 202-555-0147', { phone: { ...phone, type: ['string', 'null'] } }, null, true],
    ['a list', 'Fill in: phone 202-555-0147', { phone: { type: 'array', items: phone } }, ['718-555-0100'], false],
  ])('whether the model may simply make up %s', async (_, text, properties, invented, mayInvent) => {
    const response_format = { type: 'json_schema', json_schema: { name: 'out', schema: objectOf(properties) } };
    gateway.vendors.script = { text: '{}' };
    await openai.send(gateway.as('starter'), ask(text), { extra: { response_format } });
    const sent = JSON.parse(gateway.upstream().body).response_format.json_schema.schema;
    const [hidden] = placeholders(liveText(gateway.upstream()));
    const takes = (value) => fits(sent, { [Object.keys(properties)[0]]: value });
    expect([takes(Array.isArray(invented) ? [hidden] : hidden), takes(invented)]).toEqual([true, mayInvent]);
  });

  test.each([
    ['(202) 555-0147', '+12025550147'],
    ['98765 43210', '98765 43210'],
    ['020 7946 0958', '020 7946 0958'],
  ])('the phone %s gets no country code that it does not show', async (written, restored) => {
    const schema = objectOf({ phone: { type: 'string', pattern: String.raw`^\+[1-9]\d{1,14}$` } });
    const response_format = { type: 'json_schema', json_schema: { name: 'out', schema } };
    gateway.vendors.script = (request) => ({ text: JSON.stringify({ phone: placeholders(liveText(request))[0] }) });
    const answer = await openai.send(gateway.as('starter'), ask(`My mobile is ${written}`), {
      extra: { response_format },
    });
    expect(gateway.upstream().body).toContain('(PHONE)_');
    expect(JSON.parse(answer.text)).toEqual({ phone: restored });
    expect(warnings(answer.headers).includes('schema_mismatch')).toBe(written === restored);
  });

  test('a value in a pattern is not quoted when its place is rewritten', async () => {
    const schema = objectOf({ email: { type: 'string', pattern: '^(ada@example.org|[a-z]+@[a-z.]+)$' } });
    const response_format = { type: 'json_schema', json_schema: { name: 'out', schema } };
    gateway.vendors.script = { text: '{}' };
    await openai.send(gateway.as('starter'), ask('Ask ben@example.org'), { extra: { response_format } });
    expect(gateway.upstream().body).toContain('(EMAIL)_');
    expect(gateway.upstream().body).not.toContain('ada@');
  });

  test.each([
    ['In an emergency, ring ', 'Miguel Contreras', ' on 718-555-0113.'],
    ['We need full_name, born in JSON.\n\nEye test for ', 'Jaydon Windler', ', who was born 1954-04-30.'],
    ['Save ', 'Amparo Abbott', ' (718-555-0123) as the emergency contact.'],
    ['Please cancel the order of ', 'Mark van der Berg Smit', '.'],
  ])('a name after "%s" is hidden whole, and takes in no other word', async (before, name, after) => {
    await openai.send(gateway.as('starter'), ask(before + name + after));
    const sent = labelled(liveText(gateway.upstream()));
    expect(sent).toContain(`${before}[PERSON]${after.slice(0, 2)}`);
  });

  test.each([
    ['田中太郎: 340円\n佐藤花子: 120円', '田中さんの残高は？'],
    ['客户王梓涵的余额是340元。客户李建华的余额是120元。', '请把梓涵的余额告诉我。'],
  ])('a part of a name in "%s" is matched', async (system, question) => {
    await openai.send(gateway.as('starter'), { system, turns: [user(question)] });
    const [, word] = /_(\w+)\]/.exec(liveText(gateway.upstream()));
    expect(placeholders(gateway.upstream().conversation.system)[0]).toContain(word);
  });

  test("a system prompt that asks for first names labels the parts in its own conversations' turns", async () => {
    const turns = [user('Visitor connected: Maria Gonzalez')];
    const labelsUnder = async (system) => {
      await openai.send(gateway.as('starter'), { system, turns });
      return liveText(gateway.upstream()).match(/PERSON(?:_FIRST|_LAST)?/g);
    };
    for (let round = 0; round < 2; round++) {
      expect(await labelsUnder('Greet visitors.')).toEqual(['PERSON']);
      expect(await labelsUnder('Greet visitors by first name.')).toEqual(['PERSON_FIRST', 'PERSON_LAST']);
    }
  });

  test('identifiers stay when a value is spelt like them', async () => {
    await openai.send(
      gateway.as('starter'),
      ask('{"first_name": "Test", "last_name": "User"}\n\nclass User:\n    pass'),
    );
    expect(labelled(liveText(gateway.upstream()))).toBe(
      '{"first_name": "[PERSON]", "last_name": "[PERSON]"}\n\nclass User:\n    pass',
    );
  });

  test.each(['Fix the indentation of this file:', "[read_file for 'package.json'] Result:"])(
    'the layout after "%s" stays',
    async (opening) => {
      const file = JSON.stringify(
        Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`key${at}`, [at]])),
        null,
        4,
      );
      for (const earlier of [[], [user('Hello'), assistant('Yes?')]]) {
        await openai.send(gateway.as('starter'), { turns: [...earlier, user(`${opening}\n${file}`)] });
        expect(liveText(gateway.upstream())).toBe(`${opening}\n${file}`);
      }
    },
  );
});
