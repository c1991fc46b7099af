import { isoDateOf } from '@ace/patterns';
import type { Scalar } from './limits.ts';

const GROUPED_NUMBER = /^[+(]?\d[\d ()./-]*$/;
const JSON_INTEGER = /^[1-9]\d*$/;
const NORTH_AMERICAN = /^1?([2-9]\d\d)([2-9]\d\d)(\d{4})$/;
/** Ten digits that are grouped otherwise, or not at all, may be any country's. */
const WRITTEN_AS_NORTH_AMERICAN = /^\+?1|^\(?\d{3}\D+\d{3}\D\d{4}$/;

const DATE_PART = '(dd|day|mm|month|yyyy|year)';
const DATE_LAYOUT = new RegExp(`\\b${DATE_PART}([-/.]?)${DATE_PART}\\2${DATE_PART}\\b`);
/** As in +44 (0)20, where it is dialled only without the country code. */
const TRUNK_ZERO = /(?<=^\+\d{1,3} ?)\(0\)/;

/** A birth date in the layout that a place's description names, such as DD/MM/YYYY. */
export function describedForms(text: string, description: string): Scalar[] {
  const [year, month, day] = isoDateOf(text)?.split('-') ?? [];
  const [, first = '', mark, ...others] = (year && DATE_LAYOUT.exec(description.toLowerCase())) || [];
  const parts = [first, ...others].map((name) => ({ y: year, m: month, d: day })[name.charAt(0)]);
  return mark === undefined
    ? []
    : [mark, '/', '-', '.', ''].map((each) => ({ text: parts.join(each), isNumber: false }));
}

/** The ways to write a value that a schema may ask for, its own first. A model that saw it would choose among them. */
export function formsOf(label: string, text: string): Scalar[] {
  const date = label === 'DOB' ? isoDateOf(text) : undefined;
  const dialled = text.replace(TRUNK_ZERO, ' ');
  const isGrouped = label !== 'DOB' && label !== 'IP' && GROUPED_NUMBER.test(text);
  const digits = isGrouped ? dialled.replace(/\D/g, '') : text;
  const strings = [text];
  if (date) strings.push(...writingsOf(date, /^\d\d?\D/.test(text.replace(/^\d\d?[/-]\d/, ''))));
  if (isGrouped) strings.push(...groupingsOf(label, dialled, digits));
  if (label === 'ACCOUNT' || label === 'ID') strings.push(text.replace(/[ -]/g, '').toUpperCase());
  if (label === 'EMAIL' || label === 'PERSON') strings.push(text.toLowerCase(), text.toUpperCase());

  const forms = strings.map((each) => ({ text: each, isNumber: false }));
  const numbers = JSON_INTEGER.test(digits) ? [{ text: digits, isNumber: true }] : [];
  return [...forms, ...numbers];
}

/** A pattern such as `\d\d/\d\d/\d{4}` takes day and month in either order, so only one is offered. Dots go with the day first. */
function writingsOf(isoDate: string, dayFirst: boolean): string[] {
  const [year, month, day] = isoDate.split('-');
  const yearLast = dayFirst ? [day, month, year] : [month, day, year];
  const others = ['/', '-', ''].flatMap((mark) => [isoDate.replaceAll('-', mark), yearLast.join(mark)]);
  return [isoDate, `${isoDate}T00:00:00Z`, ...others, [day, month, year].join('.')];
}

function groupingsOf(label: string, text: string, digits: string): string[] {
  const [, area, exchange, line] = (label === 'PHONE' && /^(?!\+[^1])/.test(text) && NORTH_AMERICAN.exec(digits)) || [];
  const usual = {
    PHONE: area && [area, exchange, line],
    CARD: digits.match(/.{1,4}/g),
    SSN: digits.match(/^...|....$|../g),
  };
  const groupings = [text.match(/\d+/g), usual[label as keyof typeof usual]];
  const joined = groupings.flatMap((groups) => (groups ? ['-', '', ' ', '.'].map((mark) => groups.join(mark)) : []));
  if (area) {
    const national = [...joined, `(${area}) ${exchange}-${line}`, `(${area})${exchange}-${line}`];
    const codes = WRITTEN_AS_NORTH_AMERICAN.test(text) ? ['+1', '+1 ', '+1-', '+1.', '1', '1-'] : [];
    return [...national, ...codes.flatMap((code) => national.map((each) => code + each))];
  }
  return text.startsWith('+') ? [...joined.map((each) => `+${each}`), ...joined] : joined;
}
