import { applyTextEdits } from '@ace/json';
import { Detector } from '@ace/patterns';
import { PLACEHOLDER } from '@ace/patterns/placeholder';
import { Keyring } from '@ace/runtime';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Page } from '../../ledger/page.ts';
import { Records } from './records.ts';
import { Redaction } from './redaction.ts';
import { PlaceholderRestorer } from './restoring/restorer.ts';
import { Spellings } from './restoring/spellings.ts';
import { Schemas } from './schemas/index.ts';

const records = new Records(new Keyring(['a secret for tests']));
const detector = new Detector({});

/** Redacts turns one by one. `names` stand for what the model would find. */
async function conversation(texts, names = []) {
  const notes = [];
  const recordOf = () => {
    const record = records.empty('acme');
    for (const note of notes) record.addSent(JSON.parse(JSON.stringify(note)));
    return record;
  };
  const sent = [];
  for (const text of [texts].flat()) {
    const page = new Page('', [{ part: 'tool_result', format: 'text', text }], undefined, []);
    const [redaction, record] = [new Redaction('acme', detector), recordOf()];
    await redaction.read(page);
    await redaction.findPatterns();
    await redaction.spread([page], [...record.found(), ...names.map((name) => ['PERSON', name])]);
    for (const [label, value] of redaction.foundIn([page])) if (label === 'PERSON') record.addName(value);
    const { edits, note } = await redaction.redact(page, record);
    notes.push(note);
    sent.push(applyTextEdits(text, edits[0] ?? []));
  }
  const record = recordOf();
  const warnings = new Set();
  const open = (format, schema) => {
    const tool = format === 'json' ? 'tool' : undefined;
    const schemas = schema && new Schemas([{ tool, json: JSON.stringify(schema) }]);
    const restorer = new PlaceholderRestorer({
      record,
      spellings: new Spellings(record),
      schemas,
      warn: (code) => warnings.add(code),
    });
    return { restorer, channel: restorer.open(format, { tool }) };
  };
  const pushAll = (pieces, format, schema) => {
    const { channel } = open(format, schema);
    return pieces.map((piece) => (channel.pass(piece) ? piece : channel.push(piece))).join('') + channel.end();
  };
  /** Whole, and checked against the same text arriving a character at a time. */
  const restore = (text, format = 'text', schema = undefined) => {
    const whole = pushAll([text], format, schema);
    expect(pushAll([...text], format, schema)).toBe(whole);
    return whole;
  };
  const call = (input, schema) => JSON.parse(restore(JSON.stringify(input), 'json', schema));
  return { sent, hidden: sent.join().match(PLACEHOLDER) ?? [], record, warnings, open, pushAll, restore, call };
}

describe('a copied file comes back as its own bytes', () => {
  const person = fc.record({
    first: fc.constantFrom('José', 'Maria', 'MARIA', 'Zoë', 'Jean-Luc', 'Søren'),
    last: fc.constantFrom("O'Brien", 'Gonzalez', 'GONZALEZ', 'Müller', 'van der Berg', 'D’Angelo'),
    email: fc.constantFrom('maria@example.org', 'Maria@example.org', 'jo+shop@example.com'),
    phone: fc.constantFrom('202-555-0147', '(202) 555-0147', '+1 202 555 0147', 2025550147),
    card: fc.constantFrom(4111111111111111, '4111 1111 1111 1111'),
    password: fc.constantFrom(String.raw`Tul\ip-4821`, String.raw`a\nb-77Qx!z`, 'r&d<2>-9Xq_z'),
    ascii: fc.boolean(),
  });
  const ascii = (text) => text.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const row = (one) => ({
    first_name: one.first,
    last_name: one.last,
    email: one.email,
    phone: one.phone,
    card_number: one.card,
    password: one.password,
  });
  const json = (one, space) => (one.ascii ? ascii : String)(JSON.stringify(row(one), null, space));
  const python = (text) => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const html = (text) => text.replace(/[^\w .@+-]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const writers = {
    JSON: (people) => `[${people.map((one) => json(one, 2))}]`,
    'JSON in JSON': (people) => JSON.stringify({ result: `[${people.map((one) => json(one))}]` }),
    Python: (people) =>
      people.map((one) => `user = parse(${python(json(one))})\nsurname = ${python(one.last)}`).join('\n'),
    YAML: (people) =>
      people
        .map(
          (one) =>
            `- first_name: ${one.first}\n  last_name: "${ascii(one.last)}"\n  phone: ${one.phone}\n  password: ${JSON.stringify(one.password)}`,
        )
        .join('\n'),
    CSV: (people) =>
      [
        'first_name,last_name,email,phone',
        ...people.map((one) => `${one.first},"${one.last}",${one.email},${one.phone}`),
      ].join('\r\n'),
    HTML: (people) =>
      people
        .map(
          (one) =>
            `<a href="mailto:${one.email}"><first_name>${(one.ascii ? html : String)(one.first)}</first_name></a>`,
        )
        .join('\n'),
    URLs: (people) =>
      people
        .map(
          (one) =>
            `https://shop.example/?${new URLSearchParams({ email: one.email, full_name: `${one.first} ${one.last}`, phone: one.phone })}`,
        )
        .join('\n'),
  };

  test.each(Object.entries(writers))('%s, in an answer and in an argument', async (_, write) => {
    await fc.assert(
      fc.asyncProperty(fc.array(person, { minLength: 1, maxLength: 4 }), async (people) => {
        const file = write(people);
        const { sent, hidden, restore, call } = await conversation(file);
        expect(hidden.length).toBeGreaterThan(0);
        expect(restore(sent[0])).toBe(file);
        expect(call({ content: sent[0] }).content).toBe(file);
      }),
      { numRuns: 15 },
    );
  });

  test.each([
    String.raw`user = parse('{"first_name": "O\'Brien"}')`,
    '{"card_number": 4111111111111111}',
    String.raw`{"first_name": "Jos\u00e9"}`,
    'GET https://a.example/?email=maria%40example.org&n=Maria+Gonzalez',
  ])('a line of %s in an edit, also when a tool wraps the file in JSON', async (line) => {
    for (const wrap of [String, (content) => JSON.stringify({ content })]) {
      const { sent, hidden, call } = await conversation(wrap(line), ['Maria Gonzalez']);
      const seen = wrap === String ? sent[0] : JSON.parse(sent[0]).content;
      expect(hidden.length).toBeGreaterThan(0);
      expect(call({ old_string: seen, new_string: `${seen} # done` })).toEqual({
        old_string: line,
        new_string: `${line} # done`,
      });
    }
  });

  test.each([String.raw`  "full_name": "Jos\u00e9 Ruiz",`, String.raw`mysql -pS3cr\$et99 db`])(
    'a line of %s, wrapped in JSON twice',
    async (line) => {
      const { sent, call } = await conversation(
        JSON.stringify({ output: JSON.stringify({ content: `first\n${line}\nlast` }) }),
      );
      const seen = JSON.parse(JSON.parse(sent[0]).output).content.split('\n')[1];
      expect([seen === line, call({ old_string: seen })]).toEqual([false, { old_string: line }]);
    },
  );

  test.each([
    ['full_name,email,phone\nAnn Whitfield,ann@example.org,202-555-0147', 3],
    ["INSERT INTO c (id, phone, dob, password) VALUES\n(7, '2025550147', '1985-03-12', 'Zq9!kkfw2');", 3],
    [
      String.raw`a: 1
phone: 202-555-0147
phone: 202.555.0147
"first_name": "Jos\u00e9"`,
      3,
    ],
    [
      String.raw`password: "Xk29 mvq!Q"
pwd = r"Xk29mvqQ!z"
curl -u 'ops:it'\''s9Secret' x`,
      3,
    ],
  ])('%s is read with its lines numbered, and rewritten without the numbers', async (file, values) => {
    for (const number of [(at) => `${String(at + 1).padStart(6)}\t`, (at) => `${at + 1}\t`]) {
      const { sent, hidden, call } = await conversation(
        file
          .split('\n')
          .map((line, at) => number(at) + line)
          .join('\n'),
      );
      expect(hidden).toHaveLength(values);
      expect(call({ content: sent[0].replace(/^ *\d+\t/gm, '') }).content).toBe(file);
    }
  });

  test('JSON in JSON keeps its members, though a value has a line break', async () => {
    const output = JSON.stringify({
      password: 'a"b\\c9Zk',
      address: '12 Elm Street\nSpringfield, IL 62704',
      email: 'r@example.org',
    });
    const { sent } = await conversation(JSON.stringify({ output: output.replace('{', '{"full_name":"Ann Roy",') }));
    expect(Object.keys(JSON.parse(JSON.parse(sent[0]).output))).toEqual(['full_name', 'password', 'address', 'email']);
  });

  test('an id keeps its case, and the name in it keeps its own', async () => {
    const { sent, call, restore } = await conversation(
      '{"first_name": "Ana", "last_name": "Roy", "user_id": "ana_roy_3817"}',
    );
    const { first_name, user_id } = JSON.parse(sent[0]);
    expect(user_id).toContain(first_name);
    expect(call({ name: user_id, id: first_name })).toEqual({ name: 'ana_roy_3817', id: 'Ana' });
    expect(restore(`Hi ${first_name}, you are ${user_id}.`)).toBe('Hi Ana, you are ana_roy_3817.');
  });
});

describe('a value in a new place is escaped once for it', () => {
  const source = JSON.stringify({
    password: String.raw`Tul\ip-4821`,
    last_name: "O'Brien",
    street: '12 Elm St,\nFlat 2 & 3',
  });
  test.each([
    ['text', 'The password is "§0".', String.raw`The password is "Tul\ip-4821".`],
    ['text', 'login("§0", \'§1\')', String.raw`login("Tul\\ip-4821", 'O\'Brien')`],
    ['text', "INSERT INTO people VALUES ('§1')", "INSERT INTO people VALUES ('O''Brien')"],
    ['text', "- who: '§1'", "- who: 'O''Brien'"],
    ['text', '<td>§2</td>', '<td>12 Elm St,\nFlat 2 &amp; 3</td>'],
    ['text', 'id,where\n7,§2\n', 'id,where\n7,"12 Elm St,\nFlat 2 & 3"\n'],
    ['text', 'https://a.example/?q=§1', 'https://a.example/?q=O%27Brien'],
    ['text', "```sh\nuseradd -c '§1'", "```sh\nuseradd -c 'O'\\''Brien'"],
    ['text', 'id: 7\nhome: §2\n', 'id: 7\nhome: "12 Elm St,\\nFlat 2 & 3"\n'],
    ['body', '§0', String.raw`Tul\ip-4821`],
    ['body', '{"to": "§2"}', String.raw`{"to": "12 Elm St,\nFlat 2 & 3"}`],
    ['command', `curl -d '{"n": "§1", "p": "§0"}'`, String.raw`curl -d '{"n": "O'\''Brien", "p": "Tul\\ip-4821"}'`],
  ])('%s: %s', async (member, template, wanted) => {
    const { sent, restore, call } = await conversation(source);
    const text = template.replace(/§(\d)/g, (_, index) => Object.values(JSON.parse(sent[0]))[index]);
    expect(member === 'text' ? restore(text) : call({ [member]: text })[member]).toBe(wanted);
  });

  test('a number stays a number, unless it was also a string', async () => {
    const { hidden, restore } = await conversation('{"phone":2025550147}');
    expect(restore(`{"a":"${hidden}" ,"${hidden}":["${hidden}","tel ${hidden}"]}`, 'json')).toBe(
      '{"a":2025550147 ,"2025550147":[2025550147,"tel 2025550147"]}',
    );
    expect(restore(JSON.stringify({ body: `{"tel":"${hidden}"}` }), 'json')).toBe(
      JSON.stringify({ body: '{"tel":2025550147}' }),
    );
    expect(restore(`say "${hidden}", twice`)).toBe('say "2025550147", twice');
    const mixed = await conversation(['{"phone":2025550147}', 'Call me on 2025550147']);
    expect(mixed.restore(`{"to":["${hidden}"]}`, 'json')).toBe('{"to":["2025550147"]}');
  });
});

describe('one person is one person', () => {
  const digests = (text) => text.match(/(?<=_)[A-Z][a-z]+/g);

  test.each([
    ['in that order', (forms) => forms],
    ['the abbreviation first', ([full, first, last, abbreviated]) => [abbreviated, full, first, last]],
  ])('every form of a name has its digests in common, %s', async (_, order) => {
    const forms = ['Maria Gonzalez', 'Maria', 'Ms Gonzalez', 'GONZALEZ, M.'];
    const { sent } = await conversation(
      order(forms).map((form) => `Ask for ${form} today`),
      ['Maria Gonzalez'],
    );
    const [[first, last], ...others] = forms.map((form) => digests(sent[order(forms).indexOf(form)]));
    expect(others).toEqual([[first], [last], [last, first]]);
  });

  test('two people who share a surname stay two, and a part alone is restored', async () => {
    const { sent, hidden, restore, call } = await conversation('Maria Gonzalez and Carlos Gonzalez', [
      'Maria Gonzalez',
      'Carlos Gonzalez',
    ]);
    const [maria, surname, carlos, same] = digests(sent[0]);
    expect([surname, maria === carlos]).toEqual([same, false]);
    expect(restore(`Hi [PERSON_${maria}], hi ${carlos}; Mr [PERSON_${surname}] and ${hidden[0]}`)).toBe(
      'Hi Maria, hi Carlos; Mr Gonzalez and Maria Gonzalez',
    );
    expect(call({ first_name: hidden[0], lastName: hidden[0] })).toEqual({ first_name: 'Maria', lastName: 'Gonzalez' });
  });

  test('a name without its accents is the same name, and one with other accents is not', async () => {
    const names = ['Jose Muniz', 'José Muniz', 'José Muñiz', 'Hung Tran', 'Hùng Tran', 'Hưng Tran'];
    const list = names.map((name, at) => `Room ${at}: ${name}`).join('\n');
    const { sent, hidden, restore } = await conversation(list, names);
    expect(hidden.map((each) => hidden.indexOf(each))).toEqual([0, 0, 0, 3, 3, 5]);
    expect(restore(`Dear ${hidden[0]}, ${hidden[4]}, ${hidden[5]}.`)).toBe('Dear José Muñiz, Hùng Tran, Hưng Tran.');
    expect(restore(sent[0])).toBe(list);
  });

  test.each([
    ['Maria Roy', 'Gonzalez'],
    ['Maria Green', 'G'],
  ])('beside Maria Gonzalez and %s, the initial of "Maria G." stands for %s', async (other, wanted) => {
    const names = ['Maria Gonzalez', other];
    const { record } = await conversation(names.join(' and '), names);
    expect(record.valueFor(record.placeholdersForName('Maria G.')[1].placeholder)).toBe(wanted);
  });

  test.each([
    ['田中', '太郎'],
    ['欧阳', '娜娜'],
    ['佐々木', '健'],
    ['森田', '健'],
    ['山本', '健太郎'],
    ['王', '小明'],
    ['김', '민수'],
  ])('%s%s has a digest for each part, as its spaced form has', async (surname, given) => {
    const forms = [surname + given, `${surname} ${given}`];
    const text = forms.map((form, at) => `Number ${at} is ${form}`).join('\n');
    const { sent, hidden, restore, call } = await conversation(text, forms);
    const [first, second] = digests(hidden[0]);
    expect(hidden).toEqual([hidden[0], hidden[0]]);
    expect(restore(sent[0])).toBe(text);
    expect(restore(`[PERSON_${first}]様、[PERSON_${second}]君`)).toBe(`${surname}様、${given}君`);
    expect(call({ first_name: hidden[0] }).first_name).not.toBe(surname);
  });

  test('a surname of three characters has the digest that it has in the whole name', async () => {
    const { hidden } = await conversation('佐々木健さんと佐々木さん', ['佐々木健', '佐々木']);
    expect(hidden[1]).toBe(`[PERSON_${digests(hidden[0])[0]}]`);
  });

  test.each([
    ['张文明', '请把“文明城市”翻译成英文。'],
    ['박지원', '기술 지원이 필요합니다.'],
    ['中村大地', '北海道の大地は広い。'],
  ])('a part of %s that is also a word does not spread', async (name, text) => {
    expect((await conversation([name, text], [name])).sent[1]).toBe(text);
  });

  test.each([
    ["Look up Sean O'Brien by surname", (name) => name],
    ["Please look up Sean O'Brien today", (name) => `look up ${name}`],
  ])('the words of "%s" are escaped when they are moved into a string', async (text, write) => {
    const { hidden, call } = await conversation(text, ["Sean O'Brien"]);
    const query = (name) => ({ sql: `SELECT * FROM u WHERE n = '${write(name)}';` });
    expect(call(query(hidden.join(' ')))).toEqual(query("Sean O''Brien"));
  });

  test('a text that asks for the first name shows it apart, and says which it is', async () => {
    const { hidden, restore } = await conversation('Greet Maria Gonzalez by her first name.', ['Maria Gonzalez']);
    const [first, last] = digests(hidden.join());
    expect(hidden).toEqual([`[PERSON_FIRST_${first}]`, `[PERSON_LAST_${last}]`]);
    expect(restore(`Hello ${hidden[0]}, or PERSON_LAST_${last}, or [PERSON_${first}_${last}]`)).toBe(
      'Hello Maria, or Gonzalez, or Maria Gonzalez',
    );
  });

  test.each([
    String.raw`# surname last\nname = 'Jos\u00e9 O\'Brien'`,
    "The surname of JOSÉ O'BRIEN or José O'Brien",
    'First name of Ana García López, and of ANA GARCÍA LÓPEZ',
  ])('a copy of a text that speaks of parts has its own bytes: %s', async (text) => {
    const { sent, restore } = await conversation(text, ["José O'Brien", 'Ana García López']);
    expect(sent[0]).toContain('[PERSON_FIRST_');
    expect(restore(sent[0])).toBe(text);
  });

  test.each(['[PERSON_FIRST_', '[PERSON_FIR', '[PERSON_FIRST]', '[PERSON_LAST_Zzzzz]'])('%s warns', async (written) => {
    const { restore, warnings } = await conversation('First name of Maria Gonzalez', ['Maria Gonzalez']);
    expect([restore(written), ...warnings]).toEqual([written, 'placeholder_unresolved']);
  });

  test('no two of thousands of values share a placeholder', async () => {
    const record = records.empty('acme');
    const names = Array.from({ length: 3000 }, (_, index) => `Name${index}`);
    expect(new Set(names.map((name) => record.placeholderFor('PERSON', name))).size).toBe(names.length);
  });
});

describe('a placeholder that the model wrote otherwise', () => {
  const opening = ["Write to Noor O'Dell at noor@example.org", ["Noor O'Dell"]];
  const lose = (text, index) => text.slice(0, index) + text.slice(index + 1);

  test.each([
    ['no brackets', (written) => written.slice(1, -1)],
    ['dashes and lower case', (written) => written.slice(1, -1).toLowerCase().replaceAll('_', '-')],
    ['escaped for Markdown', (written) => written.replace(/[[\]_]/g, '\\$&')],
    ['percent-encoded', encodeURIComponent],
    ['the digest alone', (written) => written.slice(written.indexOf('_') + 1, -1)],
    ['spaces', (written) => written.replaceAll('_', ' ')],
    ['a damaged label', (written) => lose(written, 2)],
    ['a lost character', (written) => lose(written, written.length - 3)],
    ['a lost bracket', (written) => written.slice(0, -1)],
  ])('is restored with %s', async (_, damage) => {
    const { hidden, restore, warnings } = await conversation(...opening);
    expect(restore(`To ${hidden.map(damage).join(' at ')} now`)).toBe("To Noor O'Dell at noor@example.org now");
    expect([...warnings]).toEqual([]);
  });

  test.each([
    [(first, last) => `${first}.${last}@example.com`.toLowerCase(), 'zoe.odell@example.com'],
    [(first, last) => `never ${last}_${first}`.toLowerCase(), 'never odell_zoe'],
    [(first) => `${first}@example.com`.toLowerCase(), 'zoe@example.com'],
    [(first, last) => `${first} ${last}`.toLowerCase(), "zoë o'dell"],
    [(first, last) => `${last.toUpperCase()}, ${first}`, "O'DELL, Zoë"],
    [(first, last) => `${first}_${last.replace(/..$/, 'c$&').toUpperCase()}`, "Zoë O'Dell"],
    [(_, last) => `Ms [${last.toUpperCase()}]`, "Ms O'Dell"],
  ])("a name's words in another case give the name in that case: %#", async (write, wanted) => {
    const { hidden, restore } = await conversation("Set up Zoë O'Dell", ["Zoë O'Dell"]);
    const [, first, last] = hidden[0].slice(0, -1).split('_');
    expect(restore(`It is ${write(first, last)}.`)).toBe(`It is ${wanted}.`);
    expect(restore(`wir ${first.toLowerCase()} es`)).toBe(`wir ${first.toLowerCase()} es`);
  });

  test("a word of the request stays itself, though it equals a value's digest", async () => {
    const [, word, , , code] = (await conversation(...opening)).hidden
      .join('')
      .split(/[_[\]]+/)
      .slice(1);
    const clear = `Order ${code} goes to ${word}`;
    const { hidden, restore } = await conversation([opening[0], clear], opening[1]);
    expect(restore(`${clear}, for ${hidden.join(' at ')}`)).toBe(`${clear}, for Noor O'Dell at noor@example.org`);
  });

  test('is restored when it was cut off, if only one value fits', async () => {
    const one = await conversation(...opening);
    expect(one.restore(`To ${one.hidden[1].slice(0, -5)}`)).toBe('To noor@example.org');
    for (const cut of ['To [EMAIL_', 'To [EMAI']) {
      const two = await conversation('a@example.org or b@example.org');
      expect([two.restore(cut), ...two.warnings]).toEqual([cut, 'placeholder_unresolved']);
    }
  });

  test.each([
    ['an unknown one', () => '[EMAIL_Z00000]', true],
    ["a person's digest under another label", ([name]) => `[EMAIL_${name.split('_')[1]}]`, true],
    ['a made-up neighbour', ([, email]) => email.replace(/\d(?=\])/, (digit) => (Number(digit) + 1) % 10), true],
    ['code and templates', () => String.raw`a[0] EMAIL_HOST person_id [EMAIL_ADDRESS] [x] C:\[A] Kabob`, false],
  ])('is left alone if it is %s', async (_, write, warns) => {
    const { hidden, restore, warnings } = await conversation(...opening);
    expect(restore(`See ${write(hidden)}.`)).toBe(`See ${write(hidden)}.`);
    expect(warnings.has('placeholder_unresolved')).toBe(warns);
  });

  test.each([
    ['another letter', (word) => `${word.slice(0, -1)}x`],
    ['a letter less', (word) => word.slice(0, -1)],
    ['a letter more', (word) => `${word}x`],
    ['two swapped', (word) => word.replace(/(.)(.)$/, '$2$1')],
  ])('warns if a bare word of a name has %s, since it looks like a real name', async (_, damage) => {
    const { hidden, restore, warnings } = await conversation(...opening);
    const [, first, last] = hidden[0].slice(0, -1).split('_');
    const wanted = [`${damage(first)} O'Dell`, 'placeholder_unresolved'];
    expect([restore(`${damage(first)} ${last}`), ...warnings]).toEqual(wanted);
  });

  test("a bracket of the model's own stays beside a bare word", async () => {
    const { hidden, restore } = await conversation(...opening);
    const first = hidden[0].split('_')[1];
    expect(restore(`[Email ${first}](a) [${first}'s page](b)`)).toBe("[Email Noor](a) [Noor's page](b)");
  });

  test('is never restored if it stood for two values', async () => {
    const { hidden, record, restore } = await conversation('a@example.org');
    record.addSent({ values: { [hidden]: 'b@example.org' } });
    expect(restore(hidden[0])).toBe(hidden[0]);
  });
});

describe('under a schema', () => {
  const objectOf = (value) => ({
    type: 'object',
    properties: { list: { type: 'array', items: { $ref: '#/$defs/value' } } },
    $defs: { value },
  });
  test.each([
    ['phone (202) 555-0147', { type: 'string', pattern: String.raw`^\d{3}-\d{3}-\d{4}$` }, '202-555-0147'],
    ['phone 202-555-0147', { type: 'string', pattern: String.raw`^\+1\d{10}$` }, '+12025550147'],
    ['phone 202-555-0147', { type: 'string', maxLength: 10 }, '2025550147'],
    ['born on March 12, 1985', { type: 'string', format: 'date' }, '1985-03-12'],
    ['born on March 12, 1985', { type: 'string', pattern: '^[0-9]{2}/[0-9]{2}/[0-9]{4}$' }, '03/12/1985'],
    ['born on March 12, 1985', { pattern: '^../../....$', description: 'DD/MM/YYYY' }, '12/03/1985'],
    ['born on March 12, 1985', { anyOf: [{ type: 'string' }], description: 'day/month/year' }, '12/03/1985'],
    ['born on 03/25/1985', { pattern: '^../../....$', description: 'DD/MM/YYYY' }, '25/03/1985'],
    ['born on March 12, 1985', { type: 'string', description: 'As YYYY-MM-DD' }, '1985-03-12'],
    ['Date of birth: 19850312', { type: 'integer' }, 19850312],
    ['phone +44 (0)20 7946 0958', { pattern: '^[+][0-9]+$' }, '+442079460958'],
    ['phone (202) 555-0147', { pattern: '^(?!0)[0-9]{10}$' }, '2025550147'],
    ['phone (202) 555-0147', { pattern: String.raw`^\d{3}([-.])\d{3}\1\d{4}$` }, '202-555-0147'],
    ['phone (202) 555-0147', { pattern: '^[+]1 ... ... ....$' }, '+1 202 555 0147'],
    ['card 4111 1111 1111 1111', { anyOf: [{ type: 'integer' }, { type: 'null' }] }, 4111111111111111],
    ['phone (202) 555-0147', { allOf: [{ type: 'string' }, { pattern: '^[0-9]' }, { maxLength: 10 }] }, '2025550147'],
    ['{"phone":2025550147}', { type: 'string' }, '2025550147'],
  ])('%s becomes what %j takes', async (text, value, wanted) => {
    const { hidden, call, warnings } = await conversation(text);
    expect([call({ list: [hidden[0]] }, objectOf(value)), ...warnings]).toEqual([{ list: [wanted] }]);
  });

  test("a union's member takes the form of the branch that its object chose", async () => {
    const branchOf = (kind, pattern) => ({ properties: { kind: { const: kind }, phone: { type: 'string', pattern } } });
    const schema = objectOf({ oneOf: [{ $ref: '#/$defs/local' }, branchOf('abroad', '^[+][0-9]+$')] });
    schema.$defs.local = branchOf('local', '^[0-9-]{12}$');
    const { hidden, call, warnings } = await conversation('phone (202) 555-0147');
    const [phone] = hidden;
    const { list } = call({ list: ['abroad', 'local'].map((kind) => ({ kind, phone })) }, schema);
    expect([...list.map((each) => each.phone), ...warnings]).toEqual(['+12025550147', '202-555-0147']);

    call({ list: [{ phone, kind: 'abroad' }] }, schema);
    expect([...warnings]).toEqual(['schema_mismatch']);
  });

  test.each([
    ['an earlier member', (phone) => ({ country: 1, phone })],
    ['a later member', (phone) => ({ phone, country: 1 })],
  ])('the form suits the branch that %s chooses by its name', async (name, write) => {
    const local = name === 'a later member' ? { type: 'string' } : { pattern: '^[0-9]{10}$' };
    const abroad = { country: { type: 'integer' }, phone: { type: 'string', pattern: '^[+]1[0-9]{10}$' } };
    const schema = objectOf({ anyOf: [{ properties: { phone: local, ext: {} } }, { properties: abroad }] });
    const { hidden, call, warnings } = await conversation('phone (202) 555-0147');
    expect([call({ list: [write(hidden[0])] }, schema), ...warnings]).toEqual([{ list: [write('+12025550147')] }]);
  });

  test('references that loop, or run on for thousands of steps, end', async () => {
    const $defs = Array.from({ length: 20_000 }, (_, at) => ({ $ref: `#/$defs/${(at + 1) % 20_000}` }));
    const { hidden, call } = await conversation('phone 202-555-0147');
    const schema = { properties: { phone: { $ref: '#/$defs/0', maxLength: 10 } }, $defs };
    expect(call({ phone: hidden[0] }, schema)).toEqual({ phone: '2025550147' });
  });

  test('a value that can be read in two ways comes as it was written, with a warning', async () => {
    const { hidden, call, warnings } = await conversation('born on 03/04/1985');
    const answer = call({ list: hidden }, objectOf({ type: 'string', format: 'date' }));
    expect([answer, ...warnings]).toEqual([{ list: ['03/04/1985'] }, 'schema_mismatch']);
  });
});

describe('a stream', () => {
  test('is restored alike however it is cut, and the restored places are recorded', async () => {
    const { hidden, pushAll, open } = await conversation(
      ['{"phone":2025550147,"full_name":"Noor O\'Dell"}', 'NOOR'],
      ['Noor'],
    );
    const fragment = fc.constantFrom(
      ...hidden,
      ...hidden.map((each) => each.slice(1, -1)),
      ...hidden
        .join()
        .match(/(?<=_)[A-Z][a-z]+/g)
        .flatMap((word) => [word.toLowerCase(), word.toUpperCase()]),
      '.',
      '@',
      '[',
      ']',
      '%5B',
      '%5D',
      '\\',
      '"',
      '{"a":',
      '_',
      '-',
      ' ',
      'x',
      'PERSON',
      '😀',
    );
    await fc.assert(
      fc.property(
        fc.constantFrom('text', 'json'),
        fc.array(fragment, { maxLength: 12 }),
        fc.integer({ min: 1, max: 9 }),
        (format, fragments, size) => {
          const whole = fragments.join('');
          const { restorer, channel } = open(format);
          const text = channel.push(whole) + channel.end();
          expect(pushAll(whole.match(new RegExp(`.{1,${size}}`, 'gu')) ?? [], format)).toBe(text);
          const { restorations, text: said } = restorer.said[0];
          expect(said).toBe(text);
          expect(
            applyTextEdits(
              text,
              restorations.map(({ start, end, spelling }) => ({ start, end, text: spelling })),
            ),
          ).toBe(whole);
        },
      ),
      { numRuns: 500 },
    );
  });

  test('holds back only what could still become a placeholder', async () => {
    const { hidden, open } = await conversation('noor@example.org');
    const { channel } = open('text');
    const pieces = [`Sent to ${hidden[0].slice(0, 4)}`, `${hidden[0].slice(4)}. See [1] and [x`, '], [A'];
    expect([...pieces.map((piece) => channel.push(piece)), channel.end()]).toEqual([
      'Sent to ',
      'noor@example.org. See [1] and [x',
      '], ',
      '[A',
    ]);
  });

  test('moves offsets with the restored text, in code points and in bytes', async () => {
    const { hidden, open } = await conversation('{"first_name":"Zoë"}');
    const { channel } = open('text');
    channel.push(`😀${hidden} here`);
    expect([1, 15, 20].map((offset) => channel.offsetOf(offset, 'code points'))).toEqual([1, 4, 9]);
    expect(channel.offsetOf(18, 'bytes')).toBe(8);
  });

  test('is not kept once it is longer than any answer', async () => {
    const { hidden, open } = await conversation('noor@example.org');
    const { restorer, channel } = open('text');
    channel.push('word '.repeat(300_000));
    expect([channel.push(`${hidden}.`), restorer.said]).toEqual(['noor@example.org.', []]);
  });
});
