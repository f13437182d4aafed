// SPDX-License-Identifier: BSD-2-Clause
import { Command, Option } from 'commander';
import type { ClassOptions } from '../class/grade-class.ts';
import { findLab } from '../grader/manifest.ts';
import { exitOnInterruption } from './grade.ts';
import { wholeNumber } from './options.ts';

const MOST_JOBS = 256;

export const gradeClass = new Command('grade-class')
  .summary("grade a whole class's submissions")
  .description(
    'Grades DIR/ID or DIR/ID.zip for each student of a roster. Run again, it grades only what is new.',
  )
  .argument('<lab>', 'an id from lab list')
  .argument('<dir>', 'the folder of the submissions; it is never changed')
  .requiredOption(
    '--roster <file>',
    'a CSV of id, name and email, or an export of Canvas or Moodle',
  )
  .requiredOption('--out <file>', 'the CSV to write')
  .addOption(
    new Option('--format <format>', "the CSV's columns")
      .choices(['plain', 'canvas', 'moodle'])
      .default('plain'),
  )
  .option('--reports <dir>', "for each student's report and traces; LAB-reports beside the CSV")
  .option('--jobs <n>', 'submissions at a time; one for each core', wholeNumber(1, MOST_JOBS))
  .action(async (id: string, folder: string, options: ClassOptions) => {
    const lab = findLab(id);
    exitOnInterruption();
    // Its libraries would slow the start of every other command.
    await (await import('../class/grade-class.ts')).gradeClass(lab, folder, options);
  });
