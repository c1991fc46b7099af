import { expect, test } from 'vitest';
import { ask, assistant, call, openai, post, result, surfaces, tool, user } from './doors/index.ts';
import { describeGateway, execute, failure, labelled, liveText, REQUIRING, sinksAfter } from './harness/index.ts';

const tools = [tool('find')];

const redaction = {
  labels: ['EMAIL', 'TICKET', 'LOGIN', 'EMPLOYEE'],
  allow: ['help@acme.example'],
  patterns: { TICKET: 'TK-\\d{6}', LOGIN: '(?:CORP|corp)\\\\[a-z]+' },
  keys: { EMPLOYEE: ['employee_no'] },
};

describeGateway(
  'what the vendor sees',
  {
    tenants: {
      acme: REQUIRING,
      custom: { ...REQUIRING, redaction },
      allowing: { ...REQUIRING, redaction: { allow: ['Maria Gonzalez'] } },
    },
  },
  (gateway) => {
    async function redacted(text, tenant = 'acme') {
      await openai.send(gateway.as(tenant), ask(text));
      return labelled(liveText(gateway.upstream()));
    }

    test.each([
      ['Write to tomas@example.net', 'Write to [EMAIL]'],
      ['Charge 4111 1111 1111 1111 today', 'Charge [CARD] today'],
      ['Her SSN is 536-22-1847.', 'Her SSN is [SSN].'],
      ['ring 2025550147, then wait', 'ring [PHONE], then wait'],
      ['The login came from 81.2.69.142 twice', 'The login came from [IP] twice'],
      ['Pay into GB82 WEST 1234 5698 7654 32 please', 'Pay into [ACCOUNT] please'],
      ['Hello, my name is Sarah Novak and I need a refund.', 'Hello, my name is [PERSON] and I need a refund.'],
      [`The token is ghp_${'aB3dE6gH9'.repeat(4)} now`, 'The token is [SECRET] now'],
      ['Ring Maria Gonzalez', 'Ring [PERSON]'],
      ['Employee,D.O.B.,Salary\nAna Reyes,4/7/88,52000', 'Employee,D.O.B.,Salary\n[PERSON],[DOB],52000'],
      ['My date of birth is 14 March 1987.', 'My date of birth is [DOB].'],
      ['📦 仓库 \ud83d lone, then li@example.org 📦', '📦 仓库 \ud83d lone, then [EMAIL] 📦'],
    ])('%j goes as %j', async (text, expected) => {
      expect(await redacted(text)).toBe(expected);
    });

    test.each([
      '<disk-usage-report>',
      '"application/x-ndjson"',
      'Linux 5.15.153.1-microsoft-standard',
      'Act as Albert Einstein and explain gravity to me.',
      'Built at 2026-03-14T09:26:53Z (epoch 1773480413000) from version 10.2.14',
      'Commit 9fceb02d0ae598e95dc970b74767f19372d61af8, request 550e8400-e29b-41d4-a716-446655440000',
      'The server listens on 127.0.0.1:8080 and [::1]:8080',
      'const userName = Math.max(retryCount, config.maxRetries);',
    ])('%j is left alone', async (text) => {
      expect(await redacted(text)).toBe(text);
    });

    test('records of people are hidden though they are set out like an exam question', async () => {
      const records = '(a) Gabriela Alicea asks $950.\n(b) Luis Zamora asks $496.\n(c) Rosalia Lira asks $415.';
      const sent = await redacted(`Context:\n${records}\n\nQuestion: What does Mr Zamora ask?`);
      expect(sent).not.toMatch(/Gabriela|Alicea|Luis|Zamora|Rosalia|Lira/);
    });

    test.each(surfaces)('a name found once is hidden wherever it recurs on $name', async (door) => {
      const turns = [
        user('Hello, my name is Ana Roy.'),
        assistant(call('c1', 'find', { user: 'ana_roy_3817' })),
        user(result('c1', 'owner=Ana Roy;')),
      ];
      await door.send(gateway.as('acme'), { tools, turns });
      expect(gateway.upstream().body).not.toMatch(/ana.roy/i);
    });

    test('a persona, options and a famous example stay in the instructions, and customers do not', async () => {
      const properties = {
        method: { type: 'string', enum: ['Pearson', 'Spearman'], description: 'Spearman compares ranks.' },
        author: { type: 'string', description: 'Author name, e.g. Jane Austen' },
        assignees: { type: 'array', items: { type: 'string', enum: ['Okafor', 'Ines Carvalho'] } },
      };
      const body = JSON.stringify({
        model: 'gpt-5',
        messages: [
          { role: 'system', content: 'You are Sam, a support agent. The customer is Tomas Berg.' },
          { role: 'user', content: 'Hello' },
        ],
        tools: [{ type: 'function', function: { name: 'find', parameters: { type: 'object', properties } } }],
      });
      await post(openai, gateway.as('acme'), { path: '/v1/chat/completions', body });
      const sent = gateway.upstream().body;
      for (const kept of ['You are Sam,', '["Pearson","Spearman"]', 'Spearman compares', 'e.g. Jane Austen'])
        expect(sent).toContain(kept);
      expect(sent).not.toMatch(/Okafor|Carvalho|Berg/);
    });

    test('a name that is an ordinary word does not spread to that word', async () => {
      const later = 'I will call max() when the list will not be empty';
      await openai.send(gateway.as('acme'), {
        turns: [user('My name is Will and my son is called Max.'), assistant('Hello.'), user(later)],
      });
      expect(liveText(gateway.upstream())).toBe(later);
    });

    test('`echo` says that it makes no embeddings', async () => {
      const body = JSON.stringify({ model: 'echo', input: 'a' });
      const response = await post(openai, gateway.as('acme'), { path: '/v1/embeddings', body });
      expect((await response.json()).error.message).toMatch(/^The model echo makes no embeddings/);
    });

    test('an allowed name stays whole when a part of it is redacted elsewhere', async () => {
      expect(await redacted('Maria Gonzalez wrote today. Ms. Gonzalez wants a refund.', 'allowing')).toBe(
        'Maria Gonzalez wrote today. Ms. [PERSON] wants a refund.',
      );
    });

    test.each(['Hello', 'Hiya', 'Bonjour'])('%s is no name', async (greeting) => {
      expect(await redacted(`${greeting}, my name is Tomas Berg.`)).toBe(`${greeting}, my name is [PERSON].`);
    });

    test("a tenant's labels, allowlist, patterns and member names apply", async () => {
      expect(await redacted('TK-123456 from bo@example.org to help@acme.example about 81.2.69.142', 'custom')).toBe(
        '[TICKET] from [EMAIL] to help@acme.example about 81.2.69.142',
      );
      const turns = [
        user('Who?'),
        assistant(call('c1', 'find', {})),
        user(result('c1', { employee_no: 'E-17', desk: 'D-4' })),
      ];
      await openai.send(gateway.as('custom'), { tools, turns });
      expect(labelled(liveText(gateway.upstream()))).toBe('{"employee_no":"[EMPLOYEE]","desk":"D-4"}');
    });

    test.each(['CORP\\kim', 'CORP\\tom', 'corp\\nina'])(
      "a tenant's pattern matches %s as it is written",
      async (login) => {
        expect(await redacted(`Unlock ${login} please`, 'custom')).toBe('Unlock [LOGIN] please');
      },
    );

    test('no log, trace or store holds a value, on success or when a vendor error repeats it', async () => {
      const conversation = ask('Hello, my name is Ines Carvalho. Write to ines@example.com');
      let trace = {};
      const sinks = await sinksAfter(gateway, async () => {
        gateway.vendors.script = (request) => ({ text: liveText(request) });
        for (const door of surfaces)
          expect((await door.send(gateway.as('acme'), conversation, { stream: true })).text).toContain('ines@');
        trace = (await (await execute(gateway.as('acme'), openai, conversation)).json()).trace;
        gateway.vendors.script = { error: { status: 400, message: 'Cannot write to ines@example.com' } };
        for (const door of surfaces)
          expect((await failure(door.send(gateway.as('acme'), conversation))).status).toBe(400);
        const malformed = await post(openai, gateway.as('acme'), {
          path: '/v1/chat/completions',
          body: '{"a": ines@example.com}',
        });
        expect(malformed.status).toBe(400);
      });
      expect(sinks[gateway.redis ? 'redis' : 'files']).not.toBe('');
      const holders = Object.entries({ ...sinks, trace: JSON.stringify(trace) }).filter(([, text]) =>
        /ines@|carvalho/i.test(text),
      );
      expect(holders.map(([name]) => name)).toEqual([]);
    });
  },
);
