// SPDX-License-Identifier: BSD-2-Clause
// Reads a class list, as a spreadsheet, Canvas or Moodle saves it, and finds students in it.
import { studentId } from '../grader/student-folder.ts';
import { EMAIL, ID, readTable, type Row, type Table } from './table.ts';

export interface Student {
  id: string;
  name: string;
  email: string;
  /** What a Canvas export said of them, for the way back. */
  canvas?: { id: string; login: string; section: string };
}

/** Returns undefined for a row that is no student's. */
function studentOf({ line, cell }: Row, isCanvas: boolean): Student | undefined {
  const [id, email] = [cell(...ID), cell(...EMAIL)];
  const name =
    cell('name', 'fullname', 'studentname', 'student') ||
    `${cell('firstname')} ${cell('lastname', 'surname')}`.trim();

  // Canvas adds rows on the assignments, and a student for teachers to try the course with.
  if (isCanvas && id === '' && ['', 'Points Possible', 'Student, Test'].includes(name))
    return undefined;
  if (id === '') throw new Error(`line ${line} has no id`);
  if (!studentId.safeParse(id).success)
    throw new Error(`the id on line ${line} is not 1 to 200 printable characters`);
  const canvas = { id: cell('id'), login: cell('sisloginid'), section: cell('section') };
  return { id, name, email, ...(isCanvas && { canvas }) };
}

function studentsOf({ headings, rows }: Table): Student[] {
  const lineOfId = new Map<string, number>();
  const students = rows.flatMap((row) => {
    const student = studentOf(row, headings.includes('sisuserid'));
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

export const readRoster = (path: string): Student[] =>
  readTable({ what: 'the roster', path, example: 'id,name,email' }, studentsOf);

/** What is left of an id once a spreadsheet or a careless hand has been at it. */
export const roughly = (id: string): string => id.trim().toLowerCase().replace(/^0+/, '');

/** Gives the roster's id for an id or an email address. A near miss is an error, and no stranger. */
export function finderOf(students: Pick<Student, 'id' | 'email'>[]) {
  const byId = new Map(students.map(({ id }) => [id.normalize(), id]));
  const byEmail = new Map(students.map(({ id, email }) => [email.toLowerCase(), id]));
  const near = new Map(students.map(({ id }) => [roughly(id), id]));
  byEmail.delete('');
  return (id: string, email = ''): string | undefined => {
    const found = byId.get(id.normalize()) ?? byEmail.get(email.toLowerCase());
    if (found === undefined && id !== '' && near.has(roughly(id)))
      throw new Error(
        `it has the id '${id}', and the roster has '${near.get(roughly(id))}'. Make them the same: a spreadsheet may have dropped leading zeros`,
      );
    return found;
  };
}
