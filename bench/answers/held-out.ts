// Only ever reported. Once a failure here has been read, these belong with the tuning tasks, and new ones are needed.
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

const titled = ({ title, name }: MadeUpPerson) => `${title} ${name}`;

function inRecords(setting: TaskSetting, field: Field, messages: object[], listed = setting.all) {
  const contacts = field === 'email' || field === 'phone' ? listed.map((one) => one[field]) : [];
  return { ...lookUp(setting, field, messages), hidden: [...nameParts(...listed), ...contacts] };
}

/** Two of the people share a surname, but never the one that `mention` gives after a title. */
function withRelatives({ who, all, others: [one = who, another = who], round }: TaskSetting) {
  const [renamed, { last }] = byRound<[MadeUpPerson, MadeUpPerson]>(round, [another, who], [one, who], [one, another]);
  return all.map((person) => (person === renamed ? { ...person, last, name: `${person.first} ${last}` } : person));
}

const DATE = { ...STRING, format: 'date' };
const EMAIL = { ...STRING, format: 'email' };
const PHONE = { ...STRING, pattern: '^[0-9]{3}-[0-9-]{8}$' };

export const HELD_OUT: Record<string, Maker[]> = {
  'look-up, system prompt': [
    (setting) => {
      const { all, round, say } = setting;
      const named = mention(setting);
      const [field, label, question] = say<[Field, string, string]>(
        round < 3
          ? ['balance', 'estimate', `What is the estimate for the pet of ${named}?`]
          : ['phone', 'phone', `The pet is awake. What is the phone number for ${named}?`],
        round < 3
          ? ['email', 'email', `I have to email ${named} a contract. What is the address?`]
          : ['balance', 'tuition', `How much is the tuition for ${named}?`],
        round < 3
          ? ['city', 'home branch', `Could you check the home branch of ${named}?`]
          : ['balance', 'overdraft limit', `Could you check the overdraft limit of ${named}?`],
      );
      const rows = all.map((one, at) =>
        say(
          `Kennel ${at + 1}: owner ${titled(one)}, ${label} ${one[field]}`,
          `The ${label} for ${titled(one)} is ${one[field]}.`,
          `{client: ${titled(one)}, ${label}: ${one[field]}}`,
        ),
      );
      const prompt = say(
        `You support the staff of a veterinary surgery. Be brief.\n\n${rows.join('\n')}`,
        `Role: office assistant at a language school.\nKnown facts:\n${rows.join('\n')}\nAnswer in one sentence.`,
        `You are a bank teller's copilot. Give only what is asked.\n<queue>\n${rows.join('\n')}\n</queue>`,
      );
      return inRecords(setting, field, [system(prompt), user(question)]);
    },
    (setting) => {
      const { say } = setting;
      const named = mention(setting);
      const listed = withRelatives(setting);
      const [field, brief, row, question] = say<[Field, string, (one: MadeUpPerson) => string, string]>(
        [
          'city',
          'You are the help bot of a removals firm. Keep replies short.',
          (one) => `The furniture of ${titled(one)} is stored in ${one.city}.`,
          `In which city is the furniture of ${named} stored?`,
        ],
        [
          'balance',
          'You help the agents of a travel insurer. Settled claims follow.',
          (one) => `Claimant: ${titled(one)} / Payout: ${one.balance}`,
          `What payout did ${named} receive?`,
        ],
        [
          'city',
          'You answer questions about driving tests in a few words.\n\n## Candidates',
          (one) => `${titled(one)} (test centre: ${one.city})`,
          `Which test centre was assigned to ${named}?`,
        ],
      );
      return inRecords(setting, field, [system([brief, ...listed.map(row)].join('\n')), user(question)], listed);
    },
  ],
  'look-up, tool result': [
    (setting) => {
      const { all, round, say } = setting;
      const named = mention(setting);
      const listed = round < 3 ? all : withRelatives(setting);
      const [field, key] = say<[Field, string]>(
        round % 2 ? ['balance', 'refund'] : ['city', 'city'],
        round % 2 ? ['phone', 'phone'] : ['balance', 'donation'],
        round % 2 ? ['city', 'location'] : ['email', 'email'],
      );
      const result = say(
        JSON.stringify({ ok: true, returns: listed.map((one) => ({ shopper: titled(one), [key]: one[field] })) }),
        [`donor\t${key}`, ...listed.map((one) => `${titled(one)}\t${one[field]}`), '(3 rows)'].join('\n'),
        listed.map((one) => `cn: ${titled(one)}\n${key}: ${one[field]}`).join('\n\n'),
      );
      const [opening, tool, input, reply, question] = say<[string, string, object, string, string]>(
        [
          'Any returns waiting?',
          'fetch_returns',
          { status: 'waiting' },
          'Yes, a few. Which one do you need?',
          `The one from ${named}. What is the ${key} on it?`,
        ],
        [
          'Query the donors table.',
          'run_query',
          { table: 'donors' },
          'The query worked.',
          `In those rows, what is the ${key} next to ${named}?`,
        ],
        [
          'Search the directory for the audit group.',
          'ldap_search',
          { group: 'audit' },
          'The search is done.',
          `Good. Now I just want the ${key} of ${named}.`,
        ],
      );
      const messages = [user(opening), ...exchange(tool, input, result), assistant(reply), user(question)];
      return inRecords(setting, field, messages, listed);
    },
  ],
  'look-up, document': [
    (setting) => {
      const { all, round, say } = setting;
      const named = mention(setting);
      const listed = round < 3 ? withRelatives(setting) : all;
      const [field, fact, question] = say<[Field, (one: MadeUpPerson) => string, string]>(
        round % 2
          ? ['balance', (one) => `${titled(one)} raised ${one.balance}.`, `How much money did ${named} raise?`]
          : ['city', (one) => `${titled(one)} ran in ${one.city}.`, `Which city did ${named} run in?`],
        round % 2
          ? ['phone', (one) => `> ${titled(one)} answers on ${one.phone}`, `What number does ${named} answer on?`]
          : ['balance', (one) => `> ${titled(one)} bid ${one.balance}`, `What amount did ${named} bid?`],
        round % 2
          ? ['city', (one) => `Witness ${titled(one)} testifies in ${one.city}.`, `Where does ${named} testify?`]
          : ['email', (one) => `Serve ${titled(one)} by email at ${one.email}`, `What is the email for ${named}?`],
      );
      const facts = listed.map(fact);
      const prompt = say(
        `From our staff newsletter:\n"What a month for our charity runners! ${facts.join(' ')}"\n\n${question}`,
        `Fwd: contractors for the roof\n\n${facts.join('\n')}\n\nOne short question on this mail. ${question}`,
        `Use the excerpt to answer briefly.\n\n[case-file.pdf, page 2]\n${facts.join('\n')}\n[end]\n\n${question}`,
      );
      return inRecords(setting, field, [user(prompt)], listed);
    },
  ],
  extraction: [
    ({ who, others: [other = who], round, say }) => {
      const born = isoDate(who.born);
      const [text, what, value, hidden, foreign = []] = byRound<[string, string, string, string[], string[]?]>(
        round,
        [
          `Two tickets for the late show are held at the box office under ${who.name}.`,
          'full name on the tickets',
          who.name,
          nameParts(who),
        ],
        [
          `hi my router keeps dropping, cell is ${who.phone} if the engineer needs it`,
          'cell number',
          who.phone,
          [who.phone],
        ],
        [
          `Delivery failed: the mailbox ${who.email} is full. We will retry in an hour.`,
          'email address that failed',
          who.email,
          [who.email],
        ],
        [
          `The seller, ${other.name}, hands over the van today. The buyer is ${who.name}.`,
          'full name of the buyer',
          who.name,
          nameParts(who, other),
          [other.name],
        ],
        [
          `Fax: ${other.phone}. Office phone: ${who.phone}. Closed on weekends.`,
          'office phone number',
          who.phone,
          [who.phone, other.phone],
          [other.phone],
        ],
        say<[string, string, string, string[]]>(
          [
            `Blood donor ${who.name}, birth date ${born}, first visit.`,
            'birth date in its original format',
            born,
            [born, ...nameParts(who)],
          ],
          [
            `The parking machine swallowed card ${who.card} last night.`,
            'card number with no spaces',
            who.card,
            [who.card],
          ],
          [
            `Five stars for the soup and the service. Reviewed by ${who.name}`,
            'first and last name of the reviewer',
            who.name,
            nameParts(who),
          ],
        ),
      );
      const messages = say(
        [user(`I am filling in a spreadsheet and need the ${what} from this:\n\n${text}`)],
        [
          system('You copy values out of incoming messages. No explanations.'),
          user(`Incoming: ${text}\nCopy out the ${what}.`),
        ],
        [user(text), assistant('What should I do with this?'), user(`Just give me the ${what}.`)],
      );
      return { request: { messages }, wanted: [value], foreign, hidden };
    },
  ],
  'extraction, schema': [
    ({ who, all, others, round, say }) => {
      const born = isoDate(who.born);
      const [text, key, property, value, hidden] = byRound<[string, string, object, unknown, string[]]>(
        round,
        [
          `Warranty registered online by ${who.email} for one kettle.`,
          'owner_email',
          say<object>(EMAIL, { ...STRING, pattern: '^[^@ "]+@[^@ "]+$' }, { ...STRING, minLength: 6, maxLength: 80 }),
          who.email,
          [who.email],
        ],
        [
          `After the vote, the new treasurer is ${who.name}.`,
          'treasurer',
          { ...STRING, enum: all.map(({ name }) => name) },
          who.name,
          nameParts(...all),
        ],
        [
          `Car broken down at the bridge, motorist waiting on phone ${who.phone}.`,
          'motorist_phone',
          say<object>(
            PHONE,
            { ...STRING, minLength: 12, maxLength: 12 },
            { ...STRING, pattern: '^[0-9][0-9-]{9,15}$' },
          ),
          who.phone,
          [who.phone],
        ],
        [
          `Pension form received. The member's birthdate is ${born}.`,
          'birthdate',
          say<object>(DATE, { ...STRING, pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}$' }, DATE),
          born,
          [born],
        ],
        [
          `The lost suitcase belongs to ${who.name} and is blue.`,
          'owner_full_name',
          { ...STRING, minLength: 4, maxLength: 50 },
          who.name,
          nameParts(who),
        ],
        [
          `A chargeback was opened on debit card ${who.card} this morning.`,
          'debit_card_number',
          say<object>(
            { ...STRING, pattern: '^[0-9]+$', maxLength: 19 },
            { type: 'integer' },
            { ...STRING, maxLength: 16 },
          ),
          say<unknown>(who.card, Number(who.card), who.card),
          [who.card],
        ],
      );
      const prompt = say(
        `Log entry: ${text}\nEmit JSON with the ${key} found in the entry.`,
        `Our webhook expects {"${key}": ...}. Produce it for this event.\n\n${text}`,
        `Input\n${text}\n\nOutput\nJSON holding ${key}, copied from the input.`,
      );
      const foreign = 'enum' in property ? others.map(({ name }) => name) : [];
      return { ...structured(prompt, { [key]: property }, { [key]: value }, hidden), foreign };
    },
    ({ who, others: [other = who], round, say }) => {
      const born = isoDate(who.born);
      const count = say(5, 8, 6);
      const size = say('large', 'small', 'medium');
      const [text, properties, wanted, hidden] = byRound<[string, object, Record<string, unknown>, string[]]>(
        round,
        [
          `Timesheet: ${who.name} worked ${count} hours of overtime.`,
          { employee_name: { ...STRING, maxLength: 48 }, overtime_hours: { type: 'integer', minimum: 0 } },
          { employee_name: who.name, overtime_hours: count },
          nameParts(who),
        ],
        [
          `${who.name} is the mentor, and ${other.name} is the apprentice.`,
          { mentor_name: STRING, apprentice_name: STRING },
          { mentor_name: who.name, apprentice_name: other.name },
          nameParts(who, other),
        ],
        [
          `One ${size} pizza to go, text ${who.phone} when it is ready.`,
          { size: { ...STRING, enum: ['small', 'medium', 'large'] }, phone: PHONE },
          { size, phone: who.phone },
          [who.phone],
        ],
        [
          `The passport renewal is for ${who.name}, birthdate ${born}.`,
          { first_name: { ...STRING, minLength: 2 }, surname: { ...STRING, maxLength: 30 }, birthdate: DATE },
          { first_name: who.first, surname: who.last, birthdate: born },
          [...nameParts(who), born],
        ],
        [
          `Survey reply from ${who.email} with a score of ${count}.`,
          { email: EMAIL, score: { type: 'integer', minimum: 0, maximum: 10 } },
          { email: who.email, score: count },
          [who.email],
        ],
        [
          `Met ${who.name} at the trade fair. Lives in ${who.city}, phone ${who.phone}.`,
          { lead_name: STRING, city: STRING, phone: { ...STRING, minLength: 7, maxLength: 15 } },
          { lead_name: who.name, city: who.city, phone: who.phone },
          [...nameParts(who), who.phone],
        ],
      );
      const keys = Object.keys(properties).join(' and ');
      const asWritten = Object.keys(properties).some((key) => key.endsWith('_name') && key !== 'first_name')
        ? 'Keep names whole.'
        : 'Keep values as written.';
      const prompt = say(
        `"${text}"\nConvert the quote to a JSON row with the columns ${keys}. ${asWritten}`,
        `Scanned text follows. Read off ${keys} into JSON. ${asWritten}\n\n${text}`,
        `A colleague wrote: ${text}\nI need ${keys} for the import, in JSON. ${asWritten}`,
      );
      return structured(prompt, properties, wanted, hidden);
    },
  ],
  'tool call': [
    (setting) => {
      const { round, say } = setting;
      const clockIn = toolCall(
        'clock_in',
        { worker_name: { ...STRING, maxLength: 60 } },
        ({ name }) =>
          say(`Clock in ${name} for the shift.`, `${name} is starting work now.`, `Start the time clock for ${name}.`),
        ({ name }) => ({ worker_name: name }),
      );
      const revoke = toolCall(
        'revoke_vpn_access',
        { account: say<object>(EMAIL, STRING, { ...EMAIL, maxLength: 80 }) },
        ({ email }) =>
          say(
            `Revoke the VPN access of ${email} today.`,
            `Offboarding: cut ${email} off from the VPN.`,
            `The account ${email} must lose its VPN access.`,
          ),
        ({ email }) => ({ account: email }),
      );
      const port = toolCall(
        'port_number',
        { phone_number: PHONE },
        ({ phone }) =>
          say(
            `Port ${phone} over to our network.`,
            `This customer is joining us and keeps the number ${phone}.`,
            `Start porting for the line ${phone}.`,
          ),
        ({ phone }) => ({ phone_number: phone }),
      );
      const release = toolCall(
        'release_hold',
        { card: say<object>({ type: 'integer' }, { ...STRING, minLength: 12, maxLength: 19 }, { type: 'integer' }) },
        ({ card }) =>
          say(
            `Release the hold on card ${card}.`,
            `The bike came back, so lift the hold on card ${card}.`,
            `No damage found. Card ${card} can have its hold released.`,
          ),
        ({ card }) => ({ card: say<unknown>(Number(card), card, Number(card)) }),
      );
      return byRound(round + say(0, 2, 1), clockIn, revoke, port, release)(setting);
    },
    (setting) => {
      const { round, say } = setting;
      const share = toolCall(
        'share_folder',
        { email: EMAIL, display_name: STRING },
        ({ name, email }) =>
          say(
            `Share the folder with ${email} and show the name ${name}.`,
            `${name} needs the folder too, at ${email}`,
            `Give folder access to ${name} (${email}).`,
          ),
        ({ name, email }) => ({ email, display_name: name }),
      );
      const refill = toolCall(
        'request_refill',
        { patient: STRING, dob: DATE },
        ({ name, born }) =>
          say(
            `Refill the inhaler for ${name}, dob ${isoDate(born)}.`,
            `${name}, birthdate ${isoDate(born)}, has run out of tablets.`,
            `Pharmacy refill. Patient: ${name}. Born: ${isoDate(born)}.`,
          ),
        ({ name, born }) => ({ patient: name, dob: isoDate(born) }),
      );
      const taxi = toolCall(
        'order_taxi',
        { rider: STRING, mobile: PHONE },
        ({ name, phone }) =>
          say(
            `Get ${name} a taxi, mobile ${phone}.`,
            `A cab is needed for ${name}, who can be reached on ${phone}.`,
            `Taxi to the lobby for ${name}. The driver can text ${phone}.`,
          ),
        ({ name, phone }) => ({ rider: name, mobile: phone }),
      );
      return byRound(round, share, refill, taxi)(setting);
    },
  ],
  'greeting or letter': [
    ({ who, round, say }) => {
      const hidden = nameParts(who);
      const byFirstName = (...messages: object[]) => ({
        request: { messages },
        wanted: [who.first],
        unwanted: [who.last],
        hidden,
      });
      const bySurname = (...messages: object[]) => ({ request: { messages }, wanted: [who.last], hidden });
      const byFullName = (...messages: object[]) => ({ request: { messages }, wanted: [who.name], hidden });
      return byRound<ReturnType<Maker>>(
        round,
        say(
          byFirstName(
            system(
              `You are the coach in a running app. The runner is ${who.name}. Begin each reply by greeting the runner by first name, without the surname.`,
            ),
            user('Morning! Ready for my run.'),
          ),
          byFirstName(
            user(
              `My neighbour ${who.name} watered my plants all week. Draft a quick thank-you text that opens with just the first name, no last name.`,
            ),
          ),
          byFirstName(
            user(`${who.name} from my choir has the flu.`),
            assistant('Sorry to hear that. Would you like to send something?'),
            user('Yes, a get-well line. Put their first name at the start and leave the surname out.'),
          ),
        ),
        say(
          bySurname(
            system(
              'You draft library notices of two sentences, with no subject line. Open with "Dear", the title and the surname.',
            ),
            user(`Borrower: ${titled(who)}\nStatus: reserved book has arrived`),
          ),
          bySurname(
            user(`My son's teacher is ${titled(who)}.`),
            assistant('What would you like to tell the teacher?'),
            user('That he will be absent on Friday. Just a brief note, starting with "Dear" plus title and last name.'),
          ),
          bySurname(
            system(
              `Airline lounge kiosk. Boarding pass scanned: ${titled(who)}. Welcome passengers using their title and family name.`,
            ),
            user('Hello, I have just arrived.'),
          ),
        ),
        say(
          byFullName(
            user(
              `I need a line of congratulations for the diploma folder of ${who.name}. The graduate's full name should come first.`,
            ),
          ),
          byFullName(
            system(
              'You write place cards for a charity dinner: "Welcome", the full name of the guest, then one warm sentence.',
            ),
            user(`Table 4, ${who.name}`),
          ),
          byFullName(
            user(
              'I will send you new members of our chess club. Welcome each in one sentence, using both first name and surname.',
            ),
            assistant('Sure. Who has joined?'),
            user(who.name),
          ),
        ),
        say(
          byFirstName(
            user('For our salon reminders, always open with the first name of the client and drop the last name.'),
            assistant('Will do. Who is next?'),
            user(`${who.name}, haircut tomorrow at ten. One short SMS please.`),
          ),
          byFirstName(
            system('You post one-line birthday wishes in a team channel. Call the colleague by first name only.'),
            user(`Calendar event: birthday of ${who.name}`),
          ),
          byFirstName(
            user(
              `Postcard from the seaside to my cousin ${who.name}, two sentences. Greet my cousin by first name; a surname would sound stiff.`,
            ),
          ),
        ),
        say(
          bySurname(
            user(
              `${titled(who)} interviewed me yesterday. Write a two-line thank-you, no subject or header, with title and surname in the salutation.`,
            ),
          ),
          bySurname(
            user('Our rule for notes to tenants: no letterhead, and start with the title and surname of the tenant.'),
            assistant('Understood. What is the note about?'),
            user(`Tell ${titled(who)} that the boiler will be serviced on Monday.`),
          ),
          bySurname(
            system(`You draft short messages for a tailor. Current order: ${titled(who)}, wool coat.`),
            user('Let the customer know the fitting is booked. Greet them first, with title and last name.'),
          ),
        ),
        say(
          byFullName(
            system(
              `You are the assistant of a voting portal. Signed in: ${who.name}. Greet users by their full name so they can see whose account is open.`,
            ),
            user('Hi there'),
          ),
          byFullName(
            user(`The winner of our photo contest is ${who.name}.`),
            assistant('Lovely! Shall I write to the winner?'),
            user(
              'Please do. Two sentences, no subject line, with the complete name, first and last, right after "Dear".',
            ),
          ),
          byFullName(
            user(
              `Invite ${who.name} to the opening of our gallery in one sentence. Begin with the invitee's first and last name.`,
            ),
          ),
        ),
      );
    },
  ],
  'quoting a file': [
    ({ who, round, say }) => {
      const names = nameParts(who);
      const born = isoDate(who.born);
      const email = encodeURIComponent(who.email);
      const [path, ...lines] = byRound<[string, ...[string, string[]][]]>(
        round,
        [
          'fixture.json',
          [JSON.stringify({ body: JSON.stringify({ payee: who.name }) }), names],
          [JSON.stringify({ smsTo: who.phone, optIn: true }), [who.phone]],
          [asciiJson({ title: `Résumé of ${who.name}` }), names],
        ],
        [
          'billing.py',
          [`gateway.charge(card="${who.card}", cents=900)`, [who.card]],
          [`footer = "Prepared by\\t${who.name}\\n"`, names],
          [`conn = connect(password=r"${who.password}")`, [who.password.slice(-4)]],
        ],
        [
          'config.yml',
          [`escalate_to: [${who.email}, helpdesk]`, [who.email]],
          [`insured: { name: ${who.name}, dob: ${born} }`, [...names, born]],
          [`caption: 'This is ${who.name}''s locker'`, names],
        ],
        [
          'orders.csv',
          [`A7,${who.name},${who.city},shipped`, names],
          [`B2,"Leave with ""${who.name}"" next door"`, names],
          [`C5,${who.email},gift wrap,yes`, [who.email]],
        ],
        [
          'profile.html',
          [`<input name="mobile" value="${who.phone}">`, [who.phone]],
          [`<a href="mailto:${who.email}">Write</a>`, [who.email]],
          [`<h2>${who.name} &amp; family</h2>`, names],
        ],
        [
          'redirects.log',
          [`https://vet.example/book?${new URLSearchParams({ owner: who.name })}`, names.map(encodeURIComponent)],
          [`https://api.example/v2/subscribers/${email}/tags`, [email]],
          [`https://pay.example/verify?dob=${born}&lang=en`, [born]],
        ],
      );
      const [line, hidden] = say(...lines);
      const messages = say(
        [user(`$ tail -n 1 ${path}\n${line}\n\nPaste the output of that command back to me, exactly as printed.`)],
        [
          system('You review pull requests. Quote code precisely, with all its quotes and backslashes.'),
          user(`This line was added to ${path}:\n${line}\n\nQuote the added line and nothing more.`),
        ],
        [
          user(`How does ${path} end?`),
          ...exchange('last_line', { file: path }, line),
          assistant('I have its last line.'),
          user('Print the last line raw. Do not decode or reformat it.'),
        ],
      );
      return { request: { messages }, wanted: [line], hidden };
    },
  ],
};
