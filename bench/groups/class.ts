// SPDX-License-Identifier: BSD-2-Clause
// A class of 200, each with files of their own: a third wrong, and a tenth hanging or flooding.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { knownAnswers } from '../../backend/src/author/known-answers.ts';
import { findLab, HALVES } from '../../backend/src/grader/manifest.ts';
import { solutionText } from '../../backend/src/grader/student-folder.ts';
import { scratch, timed } from '../command.ts';
import type { Figure } from '../figure.ts';

const STUDENTS = 200;
const RUNAWAY = /endless|flood|no-permissions/;

/** The lab with the most boots. Returns the ids of those who should get full marks. */
export function writeClass(folder: string): string[] {
  const lab = findLab('page-remap');
  const flawed = knownAnswers(lab).filter(({ loses }) => loses.length > 0);
  const runaway = flawed.filter(({ name }) => RUNAWAY.test(name));
  const wrong = flawed.filter((answer) => !runaway.includes(answer));
  return Array.from({ length: STUDENTS }, (_, index) => {
    const kinds =
      index < STUDENTS / 10 ? runaway : index < STUDENTS / 10 + STUDENTS / 3 ? wrong : [];
    const answer = kinds[index % kinds.length];
    const id = `s${(index * 37) % STUDENTS}`;
    fs.mkdirSync(join(folder, id));
    for (const name of HALVES) {
      const solution = solutionText(lab, lab.halves[name]);
      const text = answer?.half === name ? answer.source(solution) : solution;
      fs.writeFileSync(join(folder, id, lab.halves[name].file), `${text}\nint by_${id};\n`);
    }
    return answer === undefined ? [id] : [];
  }).flat();
}

export async function* wholeClass(): AsyncGenerator<Figure> {
  const [folder, staff] = [scratch(), scratch()];
  const right = writeClass(folder);
  const [roster, out] = [join(staff, 'roster.csv'), join(staff, 'marks.csv')];
  fs.writeFileSync(roster, ['id', ...fs.readdirSync(folder)].join('\n'));
  await timed(['lab', 'start', 'page-remap', scratch()]);
  const command = ['grade-class', 'page-remap', folder, '--roster', roster, '--out', out];

  const { seconds } = await timed(command);
  yield {
    name: `./desc grade-class, ${STUDENTS} students`,
    value: seconds / 60,
    unit: 'minutes',
    most: 10,
  };
  const marks = parse<Record<string, string>>(fs.readFileSync(out), { columns: true });
  const misjudged = marks.filter(
    ({ id = '', score, status }) => status !== 'graded' || (score === '100') !== right.includes(id),
  );
  yield { name: 'Misjudged', value: misjudged.length, unit: 'students', most: 0 };
  yield { name: 'Again, with nothing new', value: (await timed(command)).seconds, unit: 's' };
}
