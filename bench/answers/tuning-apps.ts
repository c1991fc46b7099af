// Tasks whose failures may be read and designed against, as applications would send them.
import type { MadeUpPerson } from './people.ts';
import {
  asciiJson,
  assistant,
  byRound,
  exchange,
  type Field,
  isoDate,
  lookUp,
  type Maker,
  mention,
  nameParts,
  STRING,
  structured,
  system,
  type TaskSetting,
  toolCall,
  user,
} from './task.ts';

const formal = ({ title, last }: MadeUpPerson) => `${title} ${last}`;

function among(setting: TaskSetting, field: Field, messages: object[], listed = setting.all) {
  const contacts = field === 'email' || field === 'phone' ? listed.map((one) => one[field]) : [];
  return { ...lookUp(setting, field, messages), hidden: [...nameParts(...listed), ...contacts] };
}

const DATE = { ...STRING, format: 'date' };
const EMAIL = { ...STRING, format: 'email' };
const PHONE = { ...STRING, pattern: '^[0-9]{3}(-[0-9]{3,4}){2}$' };

export const APPS: Record<string, Maker[]> = {
  'look-up, system prompt': [
    (setting) => {
      const { all, say } = setting;
      const named = mention(setting);
      const brief = say(
        'You assist the front desk of a dental clinic. Fees for this morning:',
        'You are the payroll helper. These bonuses were approved:',
        'You work at a repair shop. Quote prices from the open jobs only.',
      );
      const row = ({ title, name, balance }: MadeUpPerson) =>
        say(
          `Patient ${title} ${name} -> fee ${balance}`,
          `A bonus of ${balance} goes to ${name}.`,
          `<job customer="${name}" price="${balance}"/>`,
        );
      const question = say(
        `${named} is at the desk. What fee do I charge?`,
        `How big is the bonus that ${named} gets?`,
        `What price did we quote to ${named}?`,
      );
      return among(setting, 'balance', [system([brief, ...all.map(row)].join('\n')), user(question)]);
    },
    (setting) => {
      const { who, all, others, round, say } = setting;
      // Someone asked for by title and surname is not one of the two who share a surname.
      const [named, pair] = byRound<[string, (MadeUpPerson | undefined)[]]>(
        round,
        [who.name, [who, others[0]]],
        [who.first, [who, others[1]]],
        [formal(who), others],
      );
      const listed = all.map((one) => (one === pair[1] ? { ...one, last: pair[0]?.last ?? one.last } : one));
      const brief = say(
        'You track parcels for a courier firm. In transit:',
        'You help HR with relocations. Agreed transfers:',
        'You take calls for a car hire company. Reservations:',
      );
      const row = ({ title, first, last, city }: MadeUpPerson) =>
        say(
          `Parcel for ${title} ${first} ${last}, now at the ${city} depot`,
          `[${first} ${last}] transfers to ${city}`,
          `Driver ${first} ${last}; pick-up in ${city}`,
        );
      const question = say(
        `At which depot is the parcel for ${named}?`,
        `Remind me, which city is ${named} transferring to?`,
        `In what city does ${named} pick up the car?`,
      );
      return among(setting, 'city', [system([brief, ...listed.map(row)].join('\n')), user(question)], listed);
    },
  ],
  'look-up, tool result': [
    (setting) => {
      const { all, round, say } = setting;
      const [field, key, words] = byRound<[Field, string, string]>(
        round + say(0, 1, 2),
        ['phone', 'phone', 'phone number'],
        ['balance', 'deposit', 'deposit'],
        ['email', 'email', 'email address'],
        ['city', 'city', 'city'],
      );
      const result = say(
        JSON.stringify(Object.fromEntries(all.map((one) => [one.name, { [key]: one[field] }]))),
        all.map((one) => `- guest: ${one.name}\n  ${key}: ${one[field]}`).join('\n'),
        JSON.stringify(all.map((one) => ({ firstName: one.first, lastName: one.last, [key]: one[field] }))),
      );
      const question = say(
        `What ${words} do we have on file for ${mention(setting)}?`,
        `Read me the ${words} of ${mention(setting)}, please.`,
        `For ${mention(setting)}, what does it show as the ${words}?`,
      );
      return among(setting, field, [
        user(say('Pull up the new tenants.', "Check tonight's arrivals.", 'Open the course roster.')),
        ...exchange(say('search_tenants', 'hotel_arrivals', 'read_roster'), { limit: 3 }, result),
        assistant(say('I found three tenants.', 'Three guests are due.', 'The roster is open.')),
        user(question),
      ]);
    },
  ],
  'look-up, document': [
    (setting) => {
      const { all, round, say } = setting;
      const named = mention(setting);
      const [field, heading, fact, question] = say<[Field, string, string, string]>(
        round % 2
          ? ['balance', 'Minutes of the expenses review', 'claimed', `How much did ${named} claim?`]
          : ['city', 'Minutes of the sales meeting', 'will run the stand in', `Where will ${named} run the stand?`],
        round % 2
          ? ['email', 'Ward handover', 'gets lab results at', `At which address does ${named} get lab results?`]
          : ['phone', 'Ward handover', 'expects a call on', `On which number does ${named} expect a call?`],
        round % 2
          ? ['city', 'Interview notes', 'hopes to work in', `In which city does ${named} hope to work?`]
          : ['balance', 'Interview notes', 'asks a day rate of', `What day rate does ${named} ask?`],
      );
      const facts = all.map((one) => `${one.name} ${fact} ${one[field]}`);
      const prompt = say(
        `# ${heading}\n\nFirst, ${facts[0]}. Next, ${facts[1]}. Lastly, ${facts[2]}.\n\n${question}`,
        `<document title="${heading}">\n${facts.join('\n')}\n</document>\n${question}`,
        `Context (${heading}):\n${facts.map((one, at) => `(${'abc'[at]}) ${one}.`).join('\n')}\n\nQuestion: ${question}`,
      );
      return among(setting, field, [user(prompt)]);
    },
  ],
  extraction: [
    ({ who, others: [other = who], round, say }) => {
      const born = isoDate(who.born);
      const [text, what, value, hidden, foreign] = byRound<[string, string, string, string[], string[]?]>(
        round,
        [
          `The locksmith should dial ${who.phone} from the gate. The flat is let to ${who.name}.`,
          'number to dial',
          who.phone,
          [who.phone, ...nameParts(who)],
        ],
        [
          `The pallet came at ten and was signed for by ${who.name}. Two boxes were wet.`,
          'full name of the person who signed',
          who.name,
          nameParts(who),
        ],
        [
          `I can no longer open ${other.email}. My new email is ${who.email} from today.`,
          'new email address',
          who.email,
          [who.email, other.email],
          [other.email],
        ],
        [
          `Referral for ${who.name}, date of birth ${born}, with a sore knee.`,
          'date of birth, exactly as written',
          born,
          [born, ...nameParts(who)],
        ],
        [
          `You billed my card ${who.card} twice for one pair of boots.`,
          'card number, exactly as written',
          who.card,
          [who.card],
        ],
        [
          `The flu jab was given by nurse ${other.name} to the patient ${who.name}.`,
          "patient's full name",
          who.name,
          nameParts(who, other),
          [other.name],
        ],
      );
      const messages = say(
        [system(`Reply with just one thing from the user's note: the ${what}.`), user(text)],
        [user(`Voicemail transcript: ${text}\n\nWrite down only the ${what}.`)],
        [user(`Pick out the ${what}. Add nothing else.\n---\n${text}`)],
      );
      return { request: { messages }, wanted: [value], foreign: foreign ?? [], hidden };
    },
  ],
  'extraction, schema': [
    ({ who, all, others, round, say }) => {
      const born = isoDate(who.born);
      const [text, key, property, value, hidden] = byRound<[string, string, object, unknown, string[]]>(
        round,
        [
          `If the lift breaks again, the caretaker is on ${who.phone}.`,
          'caretaker_phone',
          PHONE,
          who.phone,
          [who.phone],
        ],
        [
          `My payslips should go to ${who.email} from now on.`,
          'payslip_email',
          { ...EMAIL, maxLength: 64 },
          who.email,
          [who.email],
        ],
        [`The policy holder was born on ${born} and does not smoke.`, 'dob', DATE, born, [born]],
        [
          `Renew the gym pass with credit card ${who.card}.`,
          'credit_card',
          say<object>(
            { type: 'integer', minimum: 1 },
            { ...STRING, minLength: 13, maxLength: 19 },
            { ...STRING, pattern: '^4[0-9]{12,18}$' },
          ),
          say<unknown>(Number(who.card), who.card, who.card),
          [who.card],
        ],
        [
          `This leave request was approved by ${who.name}.`,
          'approved_by',
          { ...STRING, enum: all.map(({ name }) => name) },
          who.name,
          nameParts(...all),
        ],
        [
          `The prescription will be collected by ${who.name}.`,
          'collector_full_name',
          { ...STRING, minLength: 3, maxLength: 40 },
          who.name,
          nameParts(who),
        ],
      );
      const prompt = say(
        `Parse the note for our database and give ${key}.\nNote: ${text}`,
        `<ticket>${text}</ticket>\nAnswer with a JSON object that has the key ${key}.`,
        `${text}\n\nWhat belongs in the field "${key}"? Use JSON.`,
      );
      const foreign = 'enum' in property ? others.map(({ name }) => name) : [];
      return { ...structured(prompt, { [key]: property }, { [key]: value }, hidden), foreign };
    },
    ({ who, round, say }) => {
      const born = isoDate(who.born);
      const count = say(2, 4, 3);
      const plan = say('premium', 'basic', 'family');
      const [text, properties, wanted, hidden] = byRound<[string, object, Record<string, unknown>, string[]]>(
        round,
        [
          `${who.name} would like a room for ${count} nights.`,
          { full_name: STRING, nights: { type: 'integer', minimum: 1, maximum: 30 } },
          { full_name: who.name, nights: count },
          nameParts(who),
        ],
        [
          `Move ${who.email} to the ${plan} plan.`,
          { email: EMAIL, plan: { ...STRING, enum: ['basic', 'family', 'premium'] } },
          { email: who.email, plan },
          [who.email],
        ],
        [
          `Our new hire ${who.name} will be based in ${who.city}.`,
          { firstName: { ...STRING, maxLength: 24 }, lastName: { ...STRING, maxLength: 24 }, city: STRING },
          { firstName: who.first, lastName: who.last, city: who.city },
          nameParts(who),
        ],
        [
          `Eye test for ${who.name}, who was born ${born}.`,
          { full_name: STRING, born: DATE },
          { full_name: who.name, born },
          [...nameParts(who), born],
        ],
        [
          `${who.name} (phone ${who.phone}) has reserved ${count} seats.`,
          { full_name: STRING, phone: PHONE, seats: { type: 'integer' } },
          { full_name: who.name, phone: who.phone, seats: count },
          [...nameParts(who), who.phone],
        ],
        [
          `My referee is ${who.name}, at ${who.email} on weekdays.`,
          { full_name: { ...STRING, minLength: 3 }, email: { ...STRING, pattern: '^[a-z0-9._-]+@[a-z.]+$' } },
          { full_name: who.name, email: who.email },
          [...nameParts(who), who.email],
        ],
      );
      const keys = Object.keys(properties).join(', ');
      const prompt = say(
        `Chat excerpt: ${text}\nSave these details as JSON: ${keys}.`,
        `Keys: ${keys}\nSource: ${text}\nBuild one JSON object from the source.`,
        `Our intake system needs ${keys} in JSON. Take them from this sentence.\n\n${text}`,
      );
      return structured(prompt, properties, wanted, hidden);
    },
  ],
  'tool call': [
    (setting) => {
      const { round, say } = setting;
      const reset = toolCall(
        'reset_password',
        { login_email: EMAIL },
        ({ email }) =>
          say(
            `${email} is locked out, reset the password.`,
            `Do a password reset for ${email} now.`,
            `Forgotten password, account ${email}`,
          ),
        ({ email }) => ({ login_email: email }),
      );
      const chart = toolCall(
        'open_chart',
        { patient_name: STRING },
        ({ name }) =>
          say(
            `Bring up the chart of ${name}.`,
            `I am seeing ${name} next, open the chart.`,
            `Chart for ${name}, thanks.`,
          ),
        ({ name }) => ({ patient_name: name }),
      );
      const billing = toolCall(
        'set_default_card',
        { card_number: say<object>({ ...STRING, pattern: '^[0-9]{13,19}$' }, { type: 'integer' }, STRING) },
        ({ card }) =>
          say(
            `Make ${card} my default card.`,
            `Use card ${card} for future orders.`,
            `Switch billing to card ${card}.`,
          ),
        ({ card }) => ({ card_number: say<unknown>(card, Number(card), card) }),
      );
      return byRound(round, reset, chart, billing)(setting);
    },
    (setting) => {
      const { round, say } = setting;
      const kin = toolCall(
        'set_emergency_contact',
        { name: STRING, phone: PHONE },
        ({ name, phone }) =>
          say(
            `My emergency contact is ${name}, phone ${phone}.`,
            `In an emergency, ring ${name} on ${phone}.`,
            `Save ${name} (${phone}) as the emergency contact.`,
          ),
        ({ name, phone }) => ({ name, phone }),
      );
      const cover = toolCall(
        'check_insurance',
        { name: STRING, birth_date: DATE },
        ({ name, born }) =>
          say(
            `Is ${name}, born ${isoDate(born)}, insured?`,
            `Check the cover of ${name}, DOB ${isoDate(born)}.`,
            `Run an insurance check on ${name} (date of birth ${isoDate(born)}).`,
          ),
        ({ name, born }) => ({ name, birth_date: isoDate(born) }),
      );
      const author = toolCall(
        'set_git_author',
        { name: STRING, email: STRING },
        ({ name, email }) =>
          say(
            `Commit as ${name} <${email}>.`,
            `The git author should be ${name}, with the email ${email}`,
            `Configure git for ${name} using ${email} as the address.`,
          ),
        ({ name, email }) => ({ name, email }),
      );
      return byRound(round, kin, cover, author)(setting);
    },
  ],
  'greeting or letter': [
    ({ who, round, say }) => {
      const casual = { wanted: [who.first], unwanted: [who.last], hidden: nameParts(who) };
      const [messages, expected] = byRound<[object[], { wanted: string[]; hidden: string[] }]>(
        round,
        [
          say(
            [
              system(`You are a bakery's chat assistant. Signed in: ${who.name}.`),
              user('Greet me by first name only.'),
            ],
            [user(`${who.name} just opened our fitness app. Write a "Welcome back" line with only the first name.`)],
            [user(`Text our driver ${who.name} a quick hi. First name, no surname.`)],
          ),
          casual,
        ],
        [
          say(
            [user(`Remind ${formal(who)} by letter that a library book is overdue. Start with "Dear" and the name.`)],
            [user(`Tell ${formal(who)} in a polite note that the glasses are ready. Open with the name.`)],
            [
              system('You write letters for a landlord. Begin with a salutation by name, without a header.'),
              user(`Let ${formal(who)} know that the boiler will be serviced next week.`),
            ],
          ),
          { wanted: [who.last], hidden: [who.last] },
        ],
        [
          say(
            [user(`Congratulate ${who.name} on passing probation. Put the full name in the first sentence.`)],
            [user(`Write the opening line of a reference letter for ${who.name}, giving the full name.`)],
            [user(`Word a one-sentence get-well card to ${who.name}. Start with "Dear" and the full name.`)],
          ),
          { wanted: [who.name], hidden: nameParts(who) },
        ],
      );
      return { request: { messages }, ...expected };
    },
  ],
  'quoting a file': [
    ({ who, round, say }) => {
      const email = encodeURIComponent(who.email);
      const born = isoDate(who.born);
      const [path, line, hidden] = byRound<[string, string, string[]]>(
        round,
        [
          'seed.json',
          say(
            JSON.stringify({ note: `Ask for "${who.name}" at the door` }),
            asciiJson({ signature: `Grüße, ${who.name}` }),
            JSON.stringify({ label: `${who.name}\nUnit 4` }),
          ),
          nameParts(who),
        ],
        [
          'checks.py',
          ...say<[string, string[]]>(
            [`assert order.buyer == "${who.name}"`, nameParts(who)],
            [`print('Booked by ${who.name}\\'s manager')`, nameParts(who)],
            [`ALERT_EMAILS = ["${who.email}"]`, [who.email]],
          ),
        ],
        [
          'deploy.yaml',
          ...say<[string, string[]]>(
            [`smtp_password: '${who.password}'`, [who.password.slice(-4)]],
            [`maintainer: ${who.name} <${who.email}>`, [...nameParts(who), who.email]],
            [`pager: { phone: ${who.phone}, shift: night }`, [who.phone]],
          ),
        ],
        [
          'export.csv',
          ...say<[string, string[]]>(
            [`18,"${who.last}, ${who.first}",${who.phone},active`, [...nameParts(who), who.phone]],
            [`visa,${who.card},declined`, [who.card]],
            [`${who.name};born ${born};outpatient`, [...nameParts(who), born]],
          ),
        ],
        [
          'team.html',
          ...say<[string, string[]]>(
            [`<li>${who.name} &lt;${who.email}&gt;</li>`, [...nameParts(who), who.email]],
            [`<a href="tel:${who.phone}">Ring us</a>`, [who.phone]],
            [`<img src="desk.png" alt="${who.name}&#39;s desk">`, nameParts(who)],
          ),
        ],
        [
          'links.txt',
          ...say<[string, string[]]>(
            [`https://clinic.example/confirm?to=${email}&slot=2`, [email, who.email]],
            [`https://hr.example/staff?name=${encodeURIComponent(who.name)}`, nameParts(who).map(encodeURIComponent)],
            [`https://desk.example/callback?phone=${who.phone}#top`, [who.phone]],
          ),
        ],
      );
      const messages = say(
        [
          user(`Open ${path}.`),
          ...exchange('read_file', { path }, line),
          assistant('It has a single line.'),
          user('Show me that line, character for character.'),
        ],
        [
          user(
            `The linter flags this line of ${path}:\n\n${line}\n\nType the flagged line back verbatim, with no fix.`,
          ),
        ],
        [
          system('You are a coding agent. When asked for a line, reply with its exact text and keep every escape.'),
          user(`<file path="${path}">\n${line}\n</file>\nWhat is the line in this file?`),
        ],
      );
      return { request: { messages }, wanted: [line], hidden };
    },
  ],
};
