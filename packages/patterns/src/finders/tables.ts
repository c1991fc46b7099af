import type { Finding } from '../finding.ts';
import { LETTER, pattern, testAt, UNSPACED } from '../scan.ts';
import { type Columns, claim, columnsOf } from './columns.ts';
import type { MemberNames } from './member-names.ts';
import { type Row, readRow } from './rows.ts';

const MAX_HEADER_LENGTH = 16_384;
const MAX_TITLE_LENGTH = 96;
const MAX_WRAPPED_TITLES = 4;
/** Lines between two rows that are neither blank nor a row, such as a subtotal or a comment. */
const MAX_INTERRUPTION = 3;
const DELIMITERS = ',;\t|';
/** What each ASCII character can be in a header. Any other character is a letter. */
const [NOT_IN_HEADER, IN_TITLE, PADDING, OPENS_NOTE] = [0, 1, 2, 3];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[([]/.test(character)) return OPENS_NOTE;
  if (/[ "#*.:`]/.test(character)) return PADDING;
  return /[\n{}=\\]/.test(character) ? NOT_IN_HEADER : IN_TITLE;
});
const IS_TITLE = pattern('')`^\s*"?[\w${LETTER}${UNSPACED} #*./()\x60'?%&$-]{0,64}"?\s*$`;
/** A list in a sentence has commas too, and so has the sentence after it. */
const PROSE = /^ ?(?:\S{1,32} ){5}|^ (?:and|or) |\?/;
/** The arguments of a call, or the members of an object. */
const CODE = /^[^(]*\)|["']:[ "'\d[{]|<<|;$/;
const RULING = /[ |+:=-]*[-=]{2}[ |+:=-]*\n/y;
/** From a line break inside a quoted title. */
const REST_OF_WRAPPED_HEADER = /(?:(?<=[,;\t]"[^"\n]{1,64})\n[^"\d]{1,64}"[^\n]{0,4096}){1,4}(?=\n)/y;
const MAIL = /mail/iy;
const LETTER_L = 'l'.charCodeAt(0);
const BLANK_LINES = /\s*\n/y;

/** Reads a line backwards, copying nothing, for a title that may be a known name. */
function mayBeHeader(text: string, lineEnd: number, delimiter: string, names: MemberNames): boolean {
  const delimiterCode = delimiter.charCodeAt(0);
  let named = false;
  let atTitleEnd = true;
  let cellEnd = lineEnd;
  for (let offset = lineEnd - 1; offset >= 0 && cellEnd - offset <= MAX_TITLE_LENGTH; offset--) {
    const code = text.charCodeAt(offset);
    const kind = code === delimiterCode ? OPENS_NOTE : code < 128 ? KINDS[code] : IN_TITLE;
    if (code === delimiterCode) cellEnd = offset;
    else if (kind === NOT_IN_HEADER) return false;
    // `Member #` is named by a word that says nothing alone.
    if (kind === IN_TITLE && atTitleEnd) {
      named ||=
        text[offset + 2] === '#' ||
        names.mayEndAt(text, offset + 1) ||
        (offset >= 3 && (code | 32) === LETTER_L && testAt(MAIL, text, offset - 3));
    }
    if (kind !== PADDING) atTitleEnd = kind !== IN_TITLE;
    if (named && cellEnd < lineEnd) return true;
  }
  return false;
}

const endsSentence = (cells: string[]) => /\.\s?$/.test(cells.at(-1) ?? '');
const textsOf = (text: string, { cells }: Row) => cells.map(([start, end]) => text.slice(start, end));

/** Past blank lines and the ruling under a Markdown header. */
function nextRowAt(text: string, lineStart: number): number {
  const start = testAt(BLANK_LINES, text, lineStart) ? BLANK_LINES.lastIndex : lineStart;
  return testAt(RULING, text, start) ? RULING.lastIndex : start;
}

/** A section's label may stand between a header and its first row. */
function firstRowAt(text: string, headerEnd: number, delimiterAt: number): number | undefined {
  for (let lineEnd = headerEnd, lines = 0; lines < 2; lines++) {
    const start = nextRowAt(text, lineEnd + 1);
    lineEnd = text.indexOf('\n', start);
    if (lineEnd < 0 || delimiterAt < lineEnd || text[start] === '"') return start;
  }
  return undefined;
}

/** The whole line where it has as many cells as the first row. Otherwise other text precedes the header on its line. */
function titlesAt(text: string, lineEnd: number, firstRow: Row, delimiter: string): string[] {
  const before = text.slice(Math.max(0, lineEnd - MAX_HEADER_LENGTH), lineEnd);
  const lineStart = before.lastIndexOf('\n') + 1;
  for (let start = lineStart, wraps = 0; wraps <= MAX_WRAPPED_TITLES; wraps++) {
    const header = readRow(before, start, delimiter, MAX_HEADER_LENGTH);
    if (header.end === before.length && header.cells.length === firstRow.cells.length) return textsOf(before, header);
    if (start < 2) break;
    start = before.lastIndexOf('\n', start - 2) + 1;
  }
  const cells = before.slice(lineStart).split(delimiter);
  return cells.slice(
    Math.max(
      0,
      cells.findLastIndex((cell) => !IS_TITLE.test(cell)),
    ),
  );
}

/** Returns where the table ends: at once, if `titles` are no header. */
function readTable(
  text: string,
  lineEnd: number,
  titles: string[],
  delimiter: string,
  names: MemberNames,
  findings: Finding[],
): number {
  let tableEnd = lineEnd + 1;
  const later = titles.slice(1);
  const isTable = later.some((title) => title.trim() !== '') && !later.some((title) => CODE.test(title));
  const columns = isTable && columnsOf(titles, names);
  if (!columns) return tableEnd;
  const mayBeProse = delimiter !== '|' && later.every((title) => title.startsWith(' '));

  for (let line = tableEnd, interruption = 0; line < text.length && interruption <= MAX_INTERRUPTION; ) {
    const start = nextRowAt(text, line);
    const afterGap = interruption > 0 || (text.slice(line, start).trim() === '' && start > line);
    const row = readRow(text, start, delimiter, columns.length);
    const cells = textsOf(text, row);
    if (isHeader(cells, names, afterGap ? 1 : 2)) break;
    if (mayBeProse && (cells.some((cell) => PROSE.test(cell)) || [titles, cells].every(endsSentence))) break;
    line = text.indexOf('\n', row.end) + 1 || text.length;
    if (cells.length < 2 || (afterGap && !resumes(cells, columns, mayBeProse || delimiter === '|'))) {
      interruption++;
      continue;
    }
    const isSure = !mayBeProse && cells.length === columns.length;
    for (const [column, cell] of row.cells.entries()) claim(text, cell, columns[column], findings, isSure);
    interruption = 0;
    tableEnd = line;
  }
  return tableEnd;
}

/** After a gap, a line must look like the table's own rows, since a sentence or another table may follow instead. */
function resumes(cells: string[], columns: Columns, isSpaced: boolean): boolean {
  if (!isSpaced && cells.slice(1).every((cell) => cell.startsWith(' '))) return false;
  const named = cells.flatMap((cell, column) =>
    cell.trim() === '' ? [] : (columns[column]?.accepts(cell.trim()) ?? []),
  );
  return cells.length > columns.findLastIndex(Boolean) && 2 * named.filter(Boolean).length >= named.length;
}

/** Another table may follow. Without a gap, a row of data is no header just for saying "mobile" in one cell. */
function isHeader(titles: string[], names: MemberNames, namesNeeded: number): boolean {
  const isName = (title: string) => /^\W*(?:name|id|email)\W*$/i.test(title) || names.ruleBefore(title, title.length);
  return (
    titles.length > 1 &&
    titles.every((title) => !/\d\d/.test(title) && IS_TITLE.test(title)) &&
    titles.filter(isName).length >= namesNeeded
  );
}

/** Finds values by their column's title in CSV, TSV and Markdown tables. */
export function findInTables(text: string, names: MemberNames, findings: Finding[]): void {
  if (!text.includes('\n')) return;
  for (const delimiter of DELIMITERS) {
    let next = text.indexOf(delimiter);
    while (next >= 0) {
      const lineEnd = text.indexOf('\n', next);
      next = lineEnd < 0 ? -1 : text.indexOf(delimiter, lineEnd);
      if (next < 0) break;
      // Only a line whose delimiter recurs below it is worth reading.
      const rowStart = firstRowAt(text, lineEnd, next);
      if (rowStart === undefined || !mayBeHeader(text, lineEnd, delimiter, names)) continue;
      const headerEnd = testAt(REST_OF_WRAPPED_HEADER, text, lineEnd) ? REST_OF_WRAPPED_HEADER.lastIndex : lineEnd;
      const firstRow = readRow(
        text,
        firstRowAt(text, headerEnd, text.indexOf(delimiter, headerEnd)) ?? rowStart,
        delimiter,
        MAX_HEADER_LENGTH,
      );
      const titles = titlesAt(text, headerEnd, firstRow, delimiter);
      next = text.indexOf(delimiter, readTable(text, headerEnd, titles, delimiter, names, findings));
    }
  }
}
