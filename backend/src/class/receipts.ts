// SPDX-License-Identifier: BSD-2-Clause
// Reads when each submission was received. A file's own date is whatever its sender made it.
import { parseTime } from '../course/time.ts';
import { causeOf } from '../errors.ts';
import { finderOf, type Student } from './roster.ts';
import { EMAIL, ID, readTable, type Row } from './table.ts';

export interface Receipt {
  student: string;
  received: number;
  /** In the class's folder. Without it, the submission is named for the student. */
  path?: string;
}

const TIME = ['received', 'submissiontime', 'submittedat'];

function pathIn({ line, cell }: Row): string | undefined {
  // As Gradescope names the folders of its export.
  const numbered = cell('submissionid') && `submission_${cell('submissionid')}`;
  const path = (cell('submission') || numbered).replaceAll('\\', '/');
  if (path.startsWith('/') || path.split('/').includes('..'))
    throw new Error(`line ${line} names ${path}, which is outside the folder of the submissions`);
  return path || undefined;
}

function timeIn({ line, cell }: Row, zone: string): number {
  try {
    if (!cell(...TIME).includes(':')) throw new Error(`'${cell(...TIME)}' has no time of day`);
    return parseTime(cell(...TIME), zone);
  } catch (error) {
    throw new Error(`line ${line}: ${causeOf(error)}`);
  }
}

export function readReceipts(path: string, students: Student[], zone: string): Receipt[] {
  const example = 'id,received';
  return readTable({ what: 'the receipts', path, example }, ({ headings, rows }) => {
    if (!TIME.some((heading) => headings.includes(heading)))
      throw new Error(`no column is headed "received". Begin it with ${example}`);
    const find = finderOf(students);
    const lines = new Map<string, number>();
    return rows.flatMap((row) => {
      const student = find(row.cell(...ID), row.cell(...EMAIL));
      if (student === undefined || row.cell(...TIME) === '') return [];
      const receipt = { student, received: timeIn(row, zone), path: pathIn(row) };
      for (const same of [receipt.path ?? '', receipt.received]) {
        const key = JSON.stringify([student, same]);
        if (lines.has(key))
          throw new Error(
            `lines ${lines.get(key)} and ${row.line} are both for ${student}. Give each attempt its own time, and its own folder in a column "submission"`,
          );
        lines.set(key, row.line);
      }
      return receipt;
    });
  });
}
