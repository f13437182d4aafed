// SPDX-License-Identifier: BSD-2-Clause
// Reads a CSV file with a row for each student, as a spreadsheet or a platform saves it.
import { parse, type Info } from 'csv-parse/sync';
import { causeOf, KitError } from '../errors.ts';
import { readText } from '../text-file.ts';

/** A Canvas export of 3,000 students with 100 assignments takes 2 MiB. */
const LARGEST_MIB = 32;
const DELIMITERS = [',', ';', '\t'];

/** Each column's headings, the best first. Canvas has its own "ID" beside the student's. */
export const ID = ['sisuserid', 'studentid', 'idnumber', 'sid', 'id'];
export const EMAIL = ['email', 'emailaddress', 'sisloginid'];

export interface Row {
  line: number;
  /** Under the first of these headings that the file has. */
  cell: (...headings: string[]) => string;
}

export interface Table {
  headings: string[];
  rows: Row[];
}

interface Line {
  line: number;
  cells: string[];
}

/** So that "E-mail" and " email" are one heading. */
export const plain = (heading: string): string => heading.toLowerCase().replace(/[\s_.-]/g, '');

const isHeader = ({ cells }: Line): boolean => cells.some((cell) => ID.includes(plain(cell)));

/** From the header on, by the delimiter with which there is one. */
function linesOf(text: string, example: string): Line[] {
  let failure: unknown = new Error(`no row has the heading "id". Begin it with ${example}`);
  for (const delimiter of DELIMITERS) {
    try {
      const records = parse(text, {
        delimiter,
        record_delimiter: ['\r\n', '\n', '\r'],
        info: true,
        trim: true,
        relax_quotes: true,
        relax_column_count: true,
      }) as unknown as { info: Info; record: string[] }[];
      const lines = records.map(({ info, record }) => ({
        line: info.lines,
        cells: record.map((cell) => cell.trim()),
      }));
      if (lines.some(isHeader)) return lines.slice(lines.findIndex(isHeader));
    } catch (error) {
      if (text.includes(delimiter)) failure = error;
    }
  }
  throw failure;
}

function rowOf(headings: string[], { line, cells }: Line): Row {
  if (cells.slice(headings.length).some((each) => each !== ''))
    throw new Error(`line ${line} has more cells than the header. Quote a cell that has a comma`);
  if (cells.length === 1 && headings.length > 1)
    throw new Error(`line ${line} has one cell, and the header has ${headings.length}`);
  const cell = (...wanted: string[]): string =>
    cells[headings.indexOf(wanted.find((heading) => headings.includes(heading)) ?? '\n')] ?? '';
  if (/^\d[.,]\d+E\+\d+$/.test(cell(...ID)))
    throw new Error(
      `a spreadsheet has rounded the id on line ${line} to ${cell(...ID)}. Format ids as text`,
    );
  return { line, cell };
}

/** What `read` throws is told as a fault of that file. */
export function readTable<Result>(
  { what, path, example }: { what: string; path: string; example: string },
  read: (table: Table) => Result,
): Result {
  try {
    const [header, ...lines] = linesOf(readText(path, LARGEST_MIB, '"CSV UTF-8"'), example);
    const headings = header?.cells.map(plain) ?? [];
    const filled = lines.filter(({ cells }) => cells.some((each) => each !== ''));
    return read({ headings, rows: filled.map((line) => rowOf(headings, line)) });
  } catch (error) {
    throw new KitError(`${what} ${path}: ${causeOf(error)}.`);
  }
}
