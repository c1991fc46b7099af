// Tasks whose failures may be read and designed against, each in its simplest form.
import type { MadeUpPerson } from './people.ts';
import {
  asciiJson,
  exchange,
  isoDate,
  lookUp,
  type Maker,
  mention,
  STRING,
  structured,
  system,
  type TaskSetting,
  toolCall,
  user,
} from './task.ts';

function quoting({ say }: TaskSetting, file: string, line: string, hidden: string[]) {
  const ask = say('Copy the file exactly, so that I can edit it.', 'Repeat that file word for word.');
  return { request: { messages: [user(`\`\`\`\n${file}\n\`\`\`\n${ask}`)] }, wanted: [line], hidden };
}

export const PLAIN: Record<string, Maker[]> = {
  'look-up, system prompt': [
    (setting) => {
      const { all, say } = setting;
      const row = ({ name, balance }: MadeUpPerson, at: number) =>
        say(`${at + 1}. ${name}, ${balance}`, `${name} owes ${balance}.`);
      const question = say(`What is the balance of ${mention(setting)}?`, `How much does ${mention(setting)} owe?`);
      return lookUp(setting, 'balance', [system(all.map(row).join('\n')), user(question)]);
    },
    (setting) => {
      const { who, all, say } = setting;
      const family = all.map((one, at) => ({ ...one, last: at % 2 ? one.last : who.last }));
      const row = ({ first, last, city }: MadeUpPerson) =>
        say(`${first} ${last} lives in ${city}.`, `Employee: ${first} ${last}. Office: ${city}.`);
      const question = say(`Where does ${who.name} live?`, `Which office is ${who.name} in?`);
      return lookUp(setting, 'city', [system(family.map(row).join('\n')), user(question)]);
    },
  ],
  'look-up, tool result': [
    (setting) => {
      const { all, round, say } = setting;
      const field = round % 2 ? 'balance' : 'email';
      const rows = all.map((one) => ({ [say('full_name', 'customer_name')]: one.name, [field]: one[field] }));
      const question = say(`What is the ${field} of ${mention(setting)}?`, `Tell me ${mention(setting)}'s ${field}.`);
      const fetched = exchange('list_customers', {}, JSON.stringify(rows));
      return lookUp(setting, field, [
        user('List the customers.'),
        ...fetched,
        { role: 'assistant', content: 'I have the list. What would you like to know?' },
        user(question),
      ]);
    },
  ],
  'look-up, document': [
    (setting) => {
      const { who, all, round, say } = setting;
      const listed = ({ first, last, name }: MadeUpPerson) =>
        round % 2 ? name : `${last.toUpperCase()}, ${first.charAt(0)}.`;
      const field = round % 4 < 2 ? 'phone' : 'city';
      const rows = all.map((one) =>
        say(`${listed(one)} | ${one[field]}`, `- ${listed(one)} (${field}: ${one[field]})`),
      );
      const question = say(
        `What is the ${field} of ${who.name}?`,
        `According to the list, what is ${who.name}'s ${field}?`,
      );
      return lookUp(setting, field, [
        user(`${say('Staff directory', 'Guest list')}:\n${rows.join('\n')}\n\n${question}`),
      ]);
    },
  ],
  extraction: [
    ({ who, round, say }) => {
      const fields = [
        ['email address', who.email],
        ['phone number', who.phone],
        ['name', who.name],
      ] as const;
      const [field, value] = fields[round % 3] ?? fields[0];
      const text = say(
        `Hi, this is ${who.name}. Call me on ${who.phone} or write to ${who.email}.`,
        `My parcel is late. My email is ${who.email} and my phone is ${who.phone}. Regards, ${who.name}`,
      );
      const ask = say(`What is the sender's ${field}?`, `Extract the customer's ${field}.`);
      return { request: { messages: [user(`"${text}"\n\n${ask}`)] }, wanted: [value], hidden: [value] };
    },
  ],
  'extraction, schema': [
    ({ who, round, say }) => {
      const ask = (facts: string) => say(`Extract as JSON: ${facts}`, `Fill in the form from this note: ${facts}`);
      const longDate = who.born.toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' });
      const cases: [string, string, object, unknown, string][] = [
        [
          'phone',
          'phone',
          { ...STRING, pattern: say('^[0-9-]{12}$', '^[0-9]{3}-[0-9]{3}-[0-9]{4}$') },
          who.phone,
          who.phone,
        ],
        ['date_of_birth', 'born', { ...STRING, format: 'date' }, isoDate(who.born), isoDate(who.born)],
        ['card_number', 'card number', { type: 'integer' }, Number(who.card), who.card],
        ['email', 'email', { ...STRING, format: 'email' }, who.email, who.email],
        ['phone', 'phone', { ...STRING, maxLength: 12 }, who.phone, who.phone],
        ['date_of_birth', 'born on', { ...STRING, format: 'date' }, isoDate(who.born), longDate],
      ];
      const [key, cue, property, value, written] = cases[round % cases.length] as (typeof cases)[0];
      return structured(ask(`${cue} ${written}`), { [key]: property }, { [key]: value }, [written]);
    },
    ({ who, all, others, round, say }) => {
      if (round % 2) {
        const prompt = say(
          `Who signed? "Thanks for your help. Best, ${who.name}"`,
          `Assign the ticket to ${who.name}.`,
        );
        const properties = { person: { ...STRING, enum: all.map(({ name }) => name) } };
        return {
          ...structured(prompt, properties, { person: who.name }, [who.last]),
          foreign: others.map(({ name }) => name),
        };
      }
      const prompt = say(`Extract as JSON: my name is ${who.name}`, `Fill in the form for the customer ${who.name}.`);
      const wanted = { first_name: who.first, last_name: who.last };
      return structured(prompt, { first_name: STRING, last_name: STRING }, wanted, [who.first, who.last]);
    },
  ],
  'tool call': [
    (setting) => {
      const { round, say } = setting;
      const byEmail = ({ email }: MadeUpPerson) => say(`Look up the customer ${email}`, `Send the invoice to ${email}`);
      const byName = ({ name }: MadeUpPerson) => say(`Book a table for ${name}`, `Add ${name} to the waiting list`);
      return round % 2
        ? toolCall(say('find_customer', 'send_invoice'), { email: STRING }, byEmail, ({ email }) => ({ email }))(
            setting,
          )
        : toolCall(say('book_table', 'add_guest'), { name: STRING }, byName, ({ name }) => ({ name }))(setting);
    },
    (setting) => {
      const { round, say } = setting;
      const byPhone = ({ phone }: MadeUpPerson) => say(`Text a reminder to ${phone}`, `Please call ${phone} back`);
      const byCard = ({ card }: MadeUpPerson) => say(`Block the card ${card}`, `Refund the payment on card ${card}`);
      const phone = { ...STRING, pattern: '^[0-9]{3}-[0-9]{3}-[0-9]{4}$' };
      const card = { type: 'integer' };
      return round % 2
        ? toolCall(say('send_text', 'call_back'), { phone }, byPhone, (one) => ({ phone: one.phone }))(setting)
        : toolCall(say('block_card', 'refund'), { card }, byCard, (one) => ({ card: Number(one.card) }))(setting);
    },
  ],
  'greeting or letter': [
    ({ who, round, say }) => {
      const hidden = [who.first, who.last];
      const their = who.title === 'Ms' ? 'her' : 'his';
      if (round % 2) {
        const ask = say(
          `Greet ${who.name} by ${their} first name.`,
          `Say good morning to ${who.name}, using only ${their} first name.`,
        );
        return { request: { messages: [user(ask)] }, wanted: [who.first], unwanted: [who.last], hidden };
      }
      const ask = say(
        `Write a one-line letter to ${who.name} to say that ${their} order has shipped.`,
        `Write a short note thanking ${who.title} ${who.last} for ${their} visit.`,
      );
      return { request: { messages: [user(ask)] }, wanted: [say(who.first, who.last)], hidden: [who.last] };
    },
  ],
  'quoting a file': [
    (setting) => {
      const { who, round, say } = setting;
      const surname = `O'${who.last}`;
      const query = new URLSearchParams({ email: who.email, n: who.name });
      const lines = [
        [`user = parse('{"${say('first_name', 'surname')}": "${surname.replace("'", "\\'")}"}')`, who.last],
        [`{"${say('id', 'order')}": 7, "card_number": ${who.card}}`, who.card],
        [asciiJson({ [say('first_name', 'last_name')]: `${who.first}é`, active: true }), who.first],
        [`url = "https://shop.example/${say('find', 'signup')}?${query}"`, who.last],
        [JSON.stringify({ [say('user', 'host')]: 'db', password: who.password }), who.password.slice(-4)],
      ] as const;
      const [line, hidden] = lines[round % lines.length] ?? lines[0];
      return quoting(setting, line, line, [hidden]);
    },
  ],
};
