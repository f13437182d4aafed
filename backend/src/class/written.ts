// SPDX-License-Identifier: BSD-2-Clause
// Reads the marks that staff gave the written parts: a row for each student, a column for each lab.
import { listLabs, type Lab } from '../grader/manifest.ts';
import { finderOf, type Student } from './roster.ts';
import { EMAIL, ID, plain, readTable, type Row } from './table.ts';

/** By lab, and then by student. */
export type WrittenMarks = Map<string, Map<string, number>>;

/** A mark from 0 to `most`, with a decimal point or comma. Undefined for anything else. */
export function parseMark(text: string, most: number): number | undefined {
  if (!/^\d+([.,]\d{1,2})?$/.test(text)) return undefined;
  const mark = Number(text.replace(',', '.'));
  return mark > most ? undefined : mark;
}

function markIn({ line, cell }: Row, { id, written }: Lab): number | undefined {
  const text = cell(plain(id));
  if (text === '') return undefined;
  const mark = parseMark(text, written);
  if (mark === undefined)
    throw new Error(`line ${line} has '${text}' for ${id}. Give a number from 0 to ${written}`);
  return mark;
}

export function readWritten(path: string | undefined, students: Student[]): WrittenMarks {
  if (path === undefined) return new Map();
  const example = 'id,page-remap';
  return readTable({ what: 'the written marks', path, example }, ({ headings, rows }) => {
    const labs = listLabs().filter(({ id }) => headings.includes(plain(id)));
    if (labs.length === 0) throw new Error(`no column is headed by a lab's id, as in ${example}`);
    const twice = labs.find(({ id }) => headings.filter((each) => each === plain(id)).length > 1);
    if (twice) throw new Error(`it has two columns for ${twice.id}`);

    const find = finderOf(students);
    const rowOf = new Map<string, Row>();
    for (const row of rows) {
      // Someone who has left the class may keep their row.
      const id = find(row.cell(...ID), row.cell(...EMAIL));
      if (id !== undefined && rowOf.has(id))
        throw new Error(`${id} is on lines ${rowOf.get(id)?.line} and ${row.line}`);
      if (id !== undefined) rowOf.set(id, row);
    }
    const marksFor = (lab: Lab): [string, number][] =>
      [...rowOf].flatMap(([id, row]) => {
        const mark = markIn(row, lab);
        return mark === undefined ? [] : [[id, mark]];
      });
    return new Map(labs.map((lab) => [lab.id, new Map(marksFor(lab))]));
  });
}
