import { anyOf, digitsOf, LETTER, pattern, UNSPACED } from '../scan.ts';
import { DATE } from './birth-date.ts';
import { BARE_SECRET, isRandomToken, isSecret } from './secret-members.ts';

export interface MemberRule {
  label: string;
  /** Matched in any case, with or without dashes, underscores and spaces. */
  names: readonly string[];
  /** Must match where the name starts. */
  boundary: RegExp;
  /** What a value looks like when it has no quotes, as in YAML, a query string or a form. */
  bare: RegExp;
  accepts(value: string): boolean;
  /** Covers every value inside an object or a nested array too. */
  deep?: boolean;
}

/** A name may be the last words of a longer one, as `phone` is in `billingPhone`. */
const WORD_START = /(?<![A-Za-z\d])|(?<=[a-z\d])(?=[A-Z])/y;
const NAME_START = /(?<![\w-])/y;
const INSIDE_NAME_OBJECT = /(?<=["'])(?<=name["']: ?\[?\s{0,32}\{[^{}]{1,160})/iy;

const NUMBER = /-?\d{1,64}(?:\.\d{1,32})?(?![\w.-]\w|\w)/y;
const GROUPED_DIGITS = /\+?\(?\d(?:[ ().-]{0,2}\d){3,20}(?![\w*])/y;
const CODE = /[A-Z]{0,4}-?\d(?:[ -]?\d){3,30}[A-Z]?\b/y;
const NAME_WORD = `[A-ZÀ-Þ][${LETTER}'’-]{0,30}`;
const CAPITALISED_WORDS = pattern('y')`
  (?!(?:String|Optional|None|Any|Text|Char\w*|True|False|NULL|The)\b)
  (?:(?:v[ao]n|de[lr]?|d[aio]|l[ae]|al)[ -]){0,2}${NAME_WORD}(?: (?:[a-z]{2,3} |[A-Z]\. )?${NAME_WORD}){0,3}(?= {0,4}(?:$|[\r\n,&<|]|\.(?!\w))| \w{1,32}=)`;

const STAND_IN =
  /^(?:str(?:ing)?|text|null|none|nil|undefined|unknown|n\/a|required|optional|true|false|redacted)$|[{}<>]|^%|^\$/i;
const NAME = pattern('')`^[${LETTER}${UNSPACED}\0][${LETTER}${UNSPACED}\0 ,.'’"()·・-]{0,99}$`;
/** A form's caption or error, or a dotted path in code. */
const NOT_A_NAME = /name\b|\bfield\b|\b(?:is|be|not|your) |^\w+\.\w+\.\w|^[a-z]+\.[A-Z]/i;

const isName = (value: string) => NAME.test(value) && !NOT_A_NAME.test(value) && !STAND_IN.test(value);
const hasDigits = (count: number) => (value: string) => value.length <= 64 && digitsOf(value).length >= count;
const isStreet = (value: string) =>
  !STAND_IN.test(value) && !/^[\W_]*$|address|^street|:\/\/|^0x/i.test(value.replace(/[^\0-\x7f]/g, 'x'));
const POSTAL = pattern('')`\d[A-Za-z]?,? [${LETTER}]{2}|[${LETTER}.]{3},? \d|[${UNSPACED}]\d`;

const list = (words: string) => words.trim().split(/\s+/);
/** Each of `heads`, followed by each of `tails`; `_` stands for no tail. */
const joined = (heads: string, tails: string) => list(heads).flatMap((head) => list(tails).map((tail) => head + tail));

function rule(label: string, names: string[], bare: RegExp, accepts: MemberRule['accepts']): MemberRule {
  return { label, names, boundary: WORD_START, bare, accepts };
}

const NUMBERED = 'number numbers num no';
const NAME_KEYS = [
  ...joined(
    `first last middle given family maiden legal preferred real billing shipping customer passenger patient guest employee
    contact recipient sender holder cardholder beneficiary traveler traveller applicant student buyer payer payee author
    person spouse`,
    'name names',
  ),
  ...list(
    'surname forename vorname nachname prenom prénom apellido apellidos sobrenome name_on_card card_holder account_holder',
  ),
];
const PHONE_KEYS = [
  ...joined('phone telephone cellphone mobile tel fax msisdn whatsapp', `_ s 1 2 ${NUMBERED}`),
  ...joined('contact cell', 'number'),
];
const STREET_KEYS = joined('street street_address street_name street_line address_line', '_ s 1 2 3');

const TOKEN_KINDS = 'api access auth refresh session bearer bot';
const PAGING = anyOf('next prev previous page paging pagination cursor continuation sync resume');
/** Not a cursor, as in `next token` or `"paging": {"token"`, nor the end of a name that has a rule of its own. */
const LONE_TOKEN = pattern('iy')`(?<![\w-]|(?:${PAGING}|${anyOf(TOKEN_KINDS)}) |${PAGING}["']?: ?\{\s{0,32}["']?)`;
const SECRET_KEYS = [
  ...list('password passwd pwd passphrase passcode secret db_pass'),
  ...joined('api secret access private license', 'key'),
  ...joined(TOKEN_KINDS, 'token'),
];

export const ANY_NAME = rule('PERSON', NAME_KEYS, CAPITALISED_WORDS, isName);

export const BUILT_IN_MEMBERS: readonly MemberRule[] = [
  ANY_NAME,
  rule('SECRET', SECRET_KEYS, BARE_SECRET, isSecret),
  { ...rule('SECRET', ['token'], BARE_SECRET, isRandomToken), boundary: LONE_TOKEN },
  // Code uses these for modules and files too, which it writes in lower case.
  rule(
    'PERSON',
    list('full_name full_names fname lname'),
    CAPITALISED_WORDS,
    (value) => isName(value) && !/^[a-z.-]+$|\.[a-z]+$/.test(value),
  ),
  {
    ...rule('PERSON', list('first middle last given family'), CAPITALISED_WORDS, isName),
    boundary: INSIDE_NAME_OBJECT,
  },
  rule('PHONE', PHONE_KEYS, GROUPED_DIGITS, hasDigits(7)),
  rule('SSN', joined('ssn social_security', `_ s ${NUMBERED}`), GROUPED_DIGITS, hasDigits(4)),
  rule('CARD', joined('card cc', NUMBERED), GROUPED_DIGITS, hasDigits(12)),
  rule('ACCOUNT', [...joined('account acct routing', NUMBERED), 'bank_account', 'iban'], CODE, hasDigits(4)),
  rule('DOB', list('dob date_of_birth birth_date birthday'), pattern('iy')`${DATE}`, hasDigits(4)),
  rule(
    'ADDRESS',
    [...STREET_KEYS, ...joined('address addr', '1 2 3')],
    NUMBER,
    (value) => isStreet(value) && !/^\d+$/.test(value),
  ),
  rule('ADDRESS', list('address addresses addr'), NUMBER, (value) => POSTAL.test(value) && isStreet(value)),
];

const TOKEN = /(?=[\w-]{0,63}\d)\w[\w-]{0,63}(?![\w(-]|\.\w)|-?\d{1,64}(?:\.\d{1,32})?/y;

export function tenantMembers(keys: Record<string, readonly string[]>): MemberRule[] {
  return Object.entries(keys).map(([label, names]) => ({
    label,
    names,
    boundary: NAME_START,
    bare: TOKEN,
    accepts: () => true,
    deep: true,
  }));
}
