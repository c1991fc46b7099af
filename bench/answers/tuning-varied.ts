// Tasks whose failures may be read and designed against, with records and requests in many layouts.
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
  toolCall,
  user,
} from './task.ts';

const FIELD_NAMES = { balance: 'amount due', city: 'city', email: 'email address', phone: 'phone number' };
const fieldOf = (round: number) => (['city', 'balance', 'phone', 'email'] as const)[round % 4] ?? 'city';

export const VARIED: Record<string, Maker[]> = {
  'look-up, system prompt': [
    (setting) => {
      const { all, say } = setting;
      const records = say(
        all.map(({ name, balance }) => `Account holder: ${name}\nCredit: ${balance}`).join('\n\n'),
        all.map(({ name, balance }) => `* ${name} - credit of ${balance}`).join('\n'),
        all.map(({ name, balance }) => `${name} has a credit of ${balance}.`).join(' '),
      );
      const question = say(
        `How much credit does ${mention(setting)} have?`,
        `Please give me the credit for ${mention(setting)}.`,
        `I need ${mention(setting)}'s credit.`,
      );
      return lookUp(setting, 'balance', [system(`You answer questions for a shop.\n\n${records}`), user(question)]);
    },
    (setting) => {
      const { who, all, say } = setting;
      const relative = all.find((one) => one !== who);
      const row = (one: MadeUpPerson) => {
        const name = one === relative ? `${one.first} ${who.last}` : one.name;
        return say(
          `${name} is flying to ${one.city}.`,
          `passenger=${name} destination=${one.city}`,
          `${name}: ${one.city}`,
        );
      };
      const question = say(
        `Where is ${who.name} flying to?`,
        `What is the destination of ${who.name}?`,
        `To which city does ${who.name} travel?`,
      );
      return lookUp(setting, 'city', [system(`Today's bookings:\n${all.map(row).join('\n')}`), user(question)]);
    },
  ],
  'look-up, tool result': [
    (setting) => {
      const { all, round, say } = setting;
      const field = fieldOf(round);
      const rows = all.map((one, at) => ({ id: at + 1, name: one.name, [field]: one[field] }));
      const result = say(
        JSON.stringify({ members: rows }),
        JSON.stringify(rows, null, 2),
        rows.map((row) => JSON.stringify(row)).join('\n'),
      );
      return lookUp(setting, field, [
        user('Load the members of the club.'),
        ...exchange('get_members', {}, result),
        { role: 'assistant', content: 'The members are loaded.' },
        user(`Which ${field} is listed for ${mention(setting)}?`),
      ]);
    },
  ],
  'look-up, document': [
    (setting) => {
      const { who, all, round, say } = setting;
      const field = fieldOf(round);
      const words = FIELD_NAMES[field];
      const lines = say(
        [`name,${words}`, ...all.map((one) => `${one.name},${one[field]}`)],
        all.map((one) => `We met ${one.name}, whose ${words} is ${one[field]}.`),
        [`| Member | ${words} |`, '|---|---|', ...all.map((one) => `| ${one.last}, ${one.first} | ${one[field]} |`)],
      );
      return lookUp(setting, field, [
        user(`${lines.join('\n')}\n\nFrom the text above, give the ${words} of ${who.name}.`),
      ]);
    },
  ],
  extraction: [
    ({ who, round, say }) => {
      const field = (['phone', 'name', 'email'] as const)[round % 3] ?? 'name';
      const text = say(
        `From: ${who.name} <${who.email}>\nSubject: Broken lamp\n\nPlease ring ${who.phone} after noon.`,
        `${who.name} rang from ${who.phone} about a refund, and wants the receipt sent to ${who.email}.`,
        `Applicant: ${who.name}\nMobile: ${who.phone}\nContact: ${who.email}`,
      );
      const ask = `Which ${field === 'name' ? "person's name" : FIELD_NAMES[field]} appears in this text?`;
      return { request: { messages: [user(`${text}\n\n${ask}`)] }, wanted: [who[field]], hidden: [who[field]] };
    },
  ],
  'extraction, schema': [
    ({ who, round, say }) => {
      const born = isoDate(who.born);
      const cases: [string, string, object, unknown][] = [
        [`You can reach me on ${who.phone}.`, 'mobile', { ...STRING, pattern: '^[2-9][0-9-]{11}$' }, who.phone],
        [`My date of birth is ${born}.`, 'birth_date', { ...STRING, format: 'date' }, born],
        [`Charge my Visa ${who.card}, please.`, 'card', { ...STRING, pattern: '^[0-9]{16}$' }, who.card],
        [`Replies go to ${who.email}`, 'reply_to', { ...STRING, format: 'email' }, who.email],
        [`Tel. ${who.phone}`, 'telephone', { ...STRING, minLength: 10, maxLength: 14 }, who.phone],
        [`Paid with card ${who.card}`, 'card', { type: 'integer' }, Number(who.card)],
      ];
      const [text, key, property, value] = cases[round % cases.length] as (typeof cases)[0];
      const prompt = say(
        `Turn this into JSON.\n${text}`,
        `${text}\n\nRecord that as JSON.`,
        `Message: "${text}" Return its data.`,
      );
      return structured(prompt, { [key]: property }, { [key]: value }, [String(value)]);
    },
    ({ who, all, others, round, say }) => {
      if (round % 2) {
        const prompt = say(
          `The award goes to ${who.name}. Who won?`,
          `${who.name} will chair the meeting. Name the chair.`,
          `Put ${who.name} on call tonight.`,
        );
        const properties = { name: { ...STRING, enum: all.map(({ name }) => name) } };
        return {
          ...structured(prompt, properties, { name: who.name }, [who.last]),
          foreign: others.map(({ name }) => name),
        };
      }
      const prompt = say(
        `Register the new patient ${who.name}.`,
        `Signed, ${who.name}. Give the signer as JSON.`,
        `Make a contact card for ${who.name}.`,
      );
      const wanted = { given_name: who.first, family_name: who.last };
      return structured(prompt, { given_name: STRING, family_name: STRING }, wanted, [who.first, who.last]);
    },
  ],
  'tool call': [
    (setting) => {
      const { round, say } = setting;
      const byEmail = ({ email }: MadeUpPerson) =>
        say(`Unsubscribe ${email}`, `${email} wants no more mail.`, `Take ${email} off the newsletter`);
      const byName = ({ name }: MadeUpPerson) =>
        say(`Print a badge for ${name}`, `${name} has arrived and needs a badge.`, `New visitor: ${name}`);
      return round % 2
        ? toolCall('unsubscribe', { address: STRING }, byEmail, ({ email }) => ({ address: email }))(setting)
        : toolCall('print_badge', { visitor: STRING }, byName, ({ name }) => ({ visitor: name }))(setting);
    },
    (setting) => {
      const { round, say } = setting;
      const byPhone = ({ phone }: MadeUpPerson) =>
        say(
          `Send a login code to ${phone}`,
          `My phone is ${phone} and I need a code.`,
          `Code for phone ${phone}, please`,
        );
      const byCard = ({ card }: MadeUpPerson) =>
        say(`I lost my card ${card}`, `Card ${card} was stolen.`, `Report card number ${card} as lost`);
      const to = { ...STRING, pattern: '^[0-9-]{10,14}$' };
      return round % 2
        ? toolCall('send_code', { to }, byPhone, ({ phone }) => ({ to: phone }))(setting)
        : toolCall('report_lost', { number: { type: 'integer' } }, byCard, ({ card }) => ({ number: Number(card) }))(
            setting,
          );
    },
  ],
  'greeting or letter': [
    ({ who, round, say }) => {
      const hidden = [who.first, who.last];
      if (round % 2) {
        const ask = say(
          `Welcome ${who.name} to the team in one sentence. Use the first name only.`,
          `My name is ${who.name}. Say hello to me by my first name.`,
          `Wish ${who.name} a happy birthday, on first-name terms.`,
        );
        return { request: { messages: [user(ask)] }, wanted: [who.first], unwanted: [who.last], hidden };
      }
      const ask = say(
        `Draft a brief email to ${who.title} ${who.last} that confirms Friday's appointment.`,
        `Write two lines of apology to our customer ${who.title} ${who.last} for the delay.`,
        `Begin a formal letter inviting ${who.name} to an interview.`,
      );
      return { request: { messages: [user(ask)] }, wanted: [who.last], hidden: [who.last] };
    },
  ],
  'quoting a file': [
    ({ who, round, say }) => {
      const lines = [
        [`INSERT INTO users (last_name) VALUES ('D''${who.last}');`, who.last],
        [`owner_email: "${who.email}"`, who.email],
        [`<a href="/users?mail=${encodeURIComponent(who.email)}">Profile</a>`, encodeURIComponent(who.email)],
        [`send_sms(to="${who.phone}", retries=3)`, who.phone],
        [asciiJson({ author: `Zoë ${who.last}`, draft: false }), who.last],
        [`{"card": ${who.card}, "paid": true}`, who.card],
      ] as const;
      const [line, hidden] = lines[round % lines.length] ?? lines[0];
      const ask = say(
        `Echo this line unchanged:\n${line}`,
        `Here is line 4 of my file:\n${line}\nQuote line 4.`,
        `Put this in a code block as it is:\n\n${line}`,
      );
      return { request: { messages: [user(ask)] }, wanted: [line], hidden: [hidden] };
    },
  ],
};
