import { anyOf, digitsOf, inEitherCase, joined, LETTER, list, pattern, UNSPACED } from '../scan.ts';
import { DATE } from './birth-date.ts';
import { EXPIRY } from './card-details.ts';
import { ID_RULES } from './id-rules.ts';
import { type MemberRule, NUMBERED, rule, WORD_START } from './member-rule.ts';
import { BARE_SECRET, isRandomToken, isSecret } from './secret-members.ts';

const NAME_START = /(?<![\w-])/y;
const INSIDE_NAME_OBJECT = /(?<=["'])(?<=name["']: ?\[?\s{0,32}\{[^{}]{1,160})/iy;

const NUMBER = /-?\d{1,64}(?:\.\d{1,32})?(?![\w.-]\w|\w)/y;
const GROUPED_DIGITS = /\+?\(?\d(?:[ ().-]{0,2}\d){3,20}(?:x\d{1,6})?(?![\w*])/y;
const ACCOUNT_CODE = /[A-Z]{0,6}-?\d(?:[ -]?\d){3,30}[A-Z]?\b/y;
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
  ...list('telefon telefonnummer teléfono telefono téléphone telefone телефон 电话 手机 手机号 電話 電話番号 전화번호'),
];
const STREET_KEYS = [
  ...joined('street street_address street_name street_line address_line', '_ s 1 2 3'),
  ...list('straße strasse'),
];
const BIRTH_KEYS = list(`
  dob birth date_of_birth birth_date birth_dt birthday bday born born_on date_born geburtsdatum geb_datum geburtstag naissance
  nacimiento nascimento nascita geboortedatum дата_рождения 出生日期 生日 生年月日 생년월일`);
const WHOLE_DATE = pattern('i')`^${DATE}$`;
const isBirthDate = (value: string) =>
  !/\b1[0-8]\d\d\b/.test(value) && (hasDigits(4)(value) || (hasDigits(3)(value) && WHOLE_DATE.test(value)));

const PAGING = anyOf('next prev previous page paging pagination cursor continuation sync resume');
const wordStartUnlessAfter = (words: string) =>
  pattern('y')`(?:${WORD_START.source})(?<!(?:${inEitherCase(words)})[ _-]?)`;
/** Not a cursor, as in `next token` or `"paging": {"token"`. */
const LONE_TOKEN = wordStartUnlessAfter(String.raw`${PAGING}|${PAGING}["']?: ?\{\s{0,32}["']?`);
const SECRET_KEYS = [
  ...list('password passwd pwd passphrase passcode pgpassword sshpass'),
  ...joined('db smtp mail admin user redis mysql', 'pass'),
  ...joined('api secret access private license account subscription master signing encryption', 'key'),
  ...joined('api access auth refresh session bearer bot private security', 'token'),
];
/** Charts and manifests refer to a secret by its name. */
const NAME_OF_SECRET = /^[a-z][a-z\d-]*-(?:creds|credentials|tls|certs?)(?:-v?\d{1,2})?$/;

export const SECRET_RULES: readonly MemberRule[] = [
  rule('SECRET', SECRET_KEYS, BARE_SECRET, isSecret),
  {
    ...rule('SECRET', ['secret'], BARE_SECRET, (value) => isSecret(value) && !NAME_OF_SECRET.test(value)),
    boundary: wordStartUnlessAfter('existing[a-z]{0,16}|pull|tls|external|sealed'),
  },
  {
    ...rule('SECRET', list('pass pw cred creds credential'), BARE_SECRET, isSecret),
    boundary: /(?<=[A-Z\d]{2}_)(?=[A-Z]{2})/y,
  },
  { ...rule('SECRET', ['token'], BARE_SECRET, isRandomToken), boundary: LONE_TOKEN },
  // In an environment file or a header. Anywhere else a key is an index.
  {
    ...rule('SECRET', ['key', 'auth'], BARE_SECRET, isRandomToken),
    boundary: /(?<=[A-Z]{2}_|\b[Xx]-(?:[A-Za-z]{2,16}-){0,2})(?<!(?:PUBLIC|CACHE|PUBLISHABLE)_|[Ii]dempotency-)/y,
  },
];

/** People leave notes, emoji and markup beside a name. */
const holdsName = (cell: string) =>
  cell.length <= 256 && /\p{Lu}\p{L}|\p{Lo}/u.test(cell) && !/^null$|^none$|^unknown$|name\b|[=(){}]$/i.test(cell);
export const ANY_NAME = { ...rule('PERSON', NAME_KEYS, CAPITALISED_WORDS, isName), acceptsCell: holdsName };
const WHOLE_EXPIRY = pattern('')`^${EXPIRY}$`;
export const CARD_EXPIRY = rule('CARD', [], pattern('y')`${EXPIRY}`, (value) => WHOLE_EXPIRY.test(value));

/** These are also looked for in sentences. */
export const NUMBER_RULES: readonly MemberRule[] = [
  ...ID_RULES,
  rule('CARD', [...joined('card cc', NUMBERED), 'credit_card', 'debit_card'], GROUPED_DIGITS, hasDigits(12)),
  rule(
    'CARD',
    [...joined('cvv cvc', '_ 2'), 'security_code', 'card_code', 'card_verification_value'],
    /\d{3,4}(?!\w|[.,/-]\d)/y,
    (value) => /^\d{3,4}$/.test(value),
  ),
  rule(
    'ACCOUNT',
    [...joined('account acct routing loan', NUMBERED), 'bank_account', 'iban', 'sort_code', 'kontonummer'],
    ACCOUNT_CODE,
    hasDigits(4),
  ),
];

export const BUILT_IN_MEMBERS: readonly MemberRule[] = [
  ANY_NAME,
  ...SECRET_RULES,
  // Code uses these for modules and files too, which it writes in lower case.
  {
    ...ANY_NAME,
    names: list('full_name full_names fname lname'),
    accepts: (value) => isName(value) && !/^[a-z.-]+$|\.[a-z]+$/.test(value),
  },
  {
    ...rule('PERSON', list('first middle last given family'), CAPITALISED_WORDS, isName),
    boundary: INSIDE_NAME_OBJECT,
  },
  rule('PHONE', PHONE_KEYS, GROUPED_DIGITS, hasDigits(7)),
  rule('SSN', joined('ssn social_security', `_ s ${NUMBERED}`), GROUPED_DIGITS, hasDigits(4)),
  ...NUMBER_RULES,
  rule(
    'CARD',
    joined('card cc', 'exp expiry expiration expiry_date expiration_date'),
    CARD_EXPIRY.bare,
    CARD_EXPIRY.accepts,
  ),
  rule('DOB', BIRTH_KEYS, pattern('iy')`${DATE}`, isBirthDate),
  rule(
    'ADDRESS',
    [...STREET_KEYS, ...joined('address addr', '1 2 3')],
    NUMBER,
    (value) => isStreet(value) && !/^\d+$/.test(value),
  ),
  rule(
    'ADDRESS',
    list('address addresses addr adresse anschrift dirección endereço indirizzo адрес 地址 住所 주소'),
    NUMBER,
    (value) => POSTAL.test(value) && isStreet(value),
  ),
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
