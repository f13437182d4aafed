// SPDX-License-Identifier: BSD-2-Clause
// Reads a class list, as a spreadsheet, Canvas or Moodle saves it.
import { parse, type Info } from 'csv-parse/sync';
import { readFileSync, statSync } from 'node:fs';
import { causeOf, KitError } from '../errors.ts';
import { studentId } from '../grader/student-folder.ts';

export interface Student {
  id: string;
  name: string;
  email: string;
  /** What a Canvas export said of them, for the way back. */
  canvas?: { id: string; login: string; section: string };
}

/** A Canvas export of 3,000 students with 100 assignments takes 2 MiB. */
const LARGEST_MIB = 32;
const DELIMITERS = [',', ';', '\t'];

/** Each column's headings, the best first. Canvas has its own "ID" beside the student's. */
const HEADINGS = {
  id: ['sisuserid', 'studentid', 'idnumber', 'sid', 'id'],
  name: ['name', 'fullname', 'studentname', 'student'],
  email: ['email', 'emailaddress', 'sisloginid'],
  first: ['firstname'],
  last: ['lastname', 'surname'],
};

interface Row {
  line: number;
  cells: string[];
}

/** So that "E-mail" and " email" are one heading. */
const plain = (heading: string): string => heading.toLowerCase().replace(/[\s_.-]/g, '');

const isHeader = ({ cells }: Row): boolean =>
  cells.some((cell) => HEADINGS.id.includes(plain(cell)));

function textOf(path: string): string {
  if (statSync(path).size > LARGEST_MIB * 2 ** 20)
    throw new Error(`it is larger than ${LARGEST_MIB} MiB`);
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      'its encoding is not UTF-8; it may be Windows-1252, UTF-16 or a workbook. Save it as "CSV UTF-8"',
    );
  }
}

/** From the header on, by the delimiter with which there is one. */
function tableOf(text: string): Row[] {
  let failure: unknown = new Error('no row has the heading "id". Begin it with id,name,email');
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
      const rows = records.map(({ info, record }) => ({
        line: info.lines,
        cells: record.map((cell) => cell.trim()),
      }));
      if (rows.some(isHeader)) return rows.slice(rows.findIndex(isHeader));
    } catch (error) {
      if (text.includes(delimiter)) failure = error;
    }
  }
  throw failure;
}

/** Returns undefined for a row that is no student's. */
function studentOf(headings: string[], { line, cells }: Row): Student | undefined {
  const cell = (...wanted: string[]): string =>
    cells[headings.indexOf(wanted.find((heading) => headings.includes(heading)) ?? '\n')] ?? '';
  const [id, email] = [cell(...HEADINGS.id), cell(...HEADINGS.email)];
  const name =
    cell(...HEADINGS.name) || `${cell(...HEADINGS.first)} ${cell(...HEADINGS.last)}`.trim();
  const isCanvas = headings.includes('sisuserid');

  if (cells.every((each) => each === '')) return undefined;
  // Canvas adds rows on the assignments, and a student for teachers to try the course with.
  if (isCanvas && id === '' && ['', 'Points Possible', 'Student, Test'].includes(name))
    return undefined;
  if (cells.slice(headings.length).some((each) => each !== ''))
    throw new Error(`line ${line} has more cells than the header. Quote a name that has a comma`);
  if (cells.length === 1 && headings.length > 1)
    throw new Error(`line ${line} has one cell, and the header has ${headings.length}`);
  if (id === '') throw new Error(`line ${line} has no id`);
  if (!studentId.safeParse(id).success)
    throw new Error(`the id on line ${line} is not 1 to 200 printable characters`);
  if (/^\d[.,]\d+E\+\d+$/.test(id))
    throw new Error(
      `a spreadsheet has rounded the id on line ${line} to ${id}. Format ids as text`,
    );
  const canvas = { id: cell('id'), login: cell('sisloginid'), section: cell('section') };
  return { id, name, email, ...(isCanvas && { canvas }) };
}

function studentsOf([header, ...rows]: Row[]): Student[] {
  const headings = header?.cells.map(plain) ?? [];
  const lineOfId = new Map<string, number>();
  const students = rows.flatMap((row) => {
    const student = studentOf(headings, row);
    if (student === undefined) return [];
    const earlier = lineOfId.get(student.id);
    if (earlier !== undefined)
      throw new Error(`duplicate id ${student.id}, on lines ${earlier} and ${row.line}`);
    lineOfId.set(student.id, row.line);
    return student;
  });
  if (students.length === 0) throw new Error('it lists no student');
  return students;
}

export function readRoster(path: string): Student[] {
  try {
    return studentsOf(tableOf(textOf(path)));
  } catch (error) {
    throw new KitError(`the roster ${path}: ${causeOf(error)}.`);
  }
}
