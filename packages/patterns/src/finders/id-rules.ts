import { digitsOf, joined, list, pattern } from '../scan.ts';
import { type MemberRule, NUMBERED, rule } from './member-rule.ts';
import { ID_WORDS } from './number-context.ts';

/** Letters and digits, in one piece or in short groups. */
export const CODE = pattern('y')`(?:
  (?:[A-Z]{1,4} )?[A-Z\d]{1,5}(?:[ .-](?=[A-Z]{0,3}\d)[A-Z\d]{2,8}(?![\w/]|[.:,]\d{1,2}\b(?![.-]\d))){1,7}(?: \d\b| [A-D]\b)?(?![\w-])
  |(?:[A-Z]{1,3} (?=\d))?[A-Za-z\d]{1,24}(?:[./-][A-Za-z\d]{1,16}(?<!\.[A-Za-z]{1,16})){0,6}(?![\w(@])
)`;
const SOMETHING_ELSE = pattern('i')`^(?:
  (?:19|20)\d\d(?:[./ -]\d\d?[./-]\d\d?(?:T.*)?|[/ -](?:19|20)?\d\d)?|\d\d?[./-]\d\d?[./-](?:19|20)\d\d|\d+\.\d+|\d+0{4}
  |[\d.]+-?(?:st|nd|rd|th|[kmg]i?b|m?g|ml|ms|px|bit|years?|days?)|(?:iso|rfc|cve|ieee|u?int|varchar)[ -]?\d.*
)$`;
const VARIABLE = /^[a-z]+(?:[._][A-Za-z]+)*_?\d{1,3}$/;

function isIdentifier(value: string): boolean {
  if (value.length > 32 || SOMETHING_ELSE.test(value) || VARIABLE.test(value)) return false;
  if (/[^\w ./()#-]|[a-z]{3} |^(?:ID|NO) /.test(value)) return false;
  const { length } = digitsOf(value);
  return length >= 5 || (length >= 3 && /[A-Z]/.test(value) && value.length >= 6);
}

/** Enough by themselves. */
const DOCUMENTS = list(`
  passport passeport pasaporte passaporte passaporto reisepass paspoort паспорт паспорта 护照 護照 パスポート 旅券 여권 पासपोर्ट
  driver_license drivers_license driver's_license driver’s_license driving_license driver_licence drivers_licence
  driver's_licence driver’s_licence driving_licence führerschein permis_de_conduire licencia_de_conducir 驾驶证 驾照 免許証 운전면허
  national_id national_insurance social_insurance identity_card id_card my_id state_id voter_id green_card residence_permit
  personalausweis carte_d'identité cédula cedula 身份证 身份證 身分證 マイナンバー 주민등록 आधार
  tax_id taxpayer_id tax_file steuer_id codice_fiscale sécurité_sociale seguridad_social снилс инн
  medicare medicaid medical_record health_card 病历 医保卡 社保卡 license_plate licence_plate number_plate kennzeichen 车牌
  aadhaar aadhar personnummer fødselsnummer henkilötunnus rodné_číslo kimlik
  mrn dni nif cpf cnh curp bsn pesel nric hkid cnic nino ppsn tfn utr hicn mbi nhs ohip nhc nss`);
/** These are also words or names in code, so they count in capitals or as a quoted name. */
const ACRONYMS = list('sin nie nip nir pan rut cpr ein tin itin vin dl rg emr ehr pps dea');
/** These need a word for "number" after them. */
const HOLDERS = `
  identity identification license licence permit visa tax taxpayer vat insurance insurer ins policy member membership
  policyholder subscriber beneficiary health health_plan plan hmo medical med_rec record chart hospital patient employee staff badge
  personnel payroll student voter resident alien pension certificate plate ni personal citizen`;
const GERMAN =
  'steuer ausweis pass reisepass führerschein personalausweis versicherten versicherungs sozialversicherungs personal matrikel patienten identifikations steueridentifikations';
/** `record_id` and the like name things in a database, not people's papers. */
const THINGS = /^(?:record|plan|policy|chart|certificate|license|licence|badge|hospital|identity|membership)id$/;

const ID_NAMES = [
  ...DOCUMENTS.flatMap((name) =>
    /^[\0-\u024f\u2019]+$/.test(name) ? joined(name, `_ id ${NUMBERED}`) : joined(name, '_ 号 号码 號碼 番号 번호'),
  ),
  ...joined(`${HOLDERS} ${ACRONYMS.join(' ')}`, `id ${NUMBERED}`).filter((name) => !THINGS.test(name)),
  ...joined(GERMAN, 'nummer nr'),
];

export const ID_RULES: readonly MemberRule[] = [
  rule('ID', ID_NAMES, CODE, isIdentifier),
  // Not an order's. `no` is left out, since it stands in for a number sign after any `id`.
  { ...rule('ID', ['id_number', 'id_num'], CODE, isIdentifier), boundary: pattern('iy')`(?<![a-z]|${ID_WORDS}[ _-])` },
  { ...rule('ID', ACRONYMS, CODE, isIdentifier), boundary: /(?<![\w-])(?=[A-Z]{2})|(?<=["'])/y },
];
