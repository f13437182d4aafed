// SPDX-License-Identifier: BSD-2-Clause
import { Command, Option } from 'commander';
import type { ClassOptions } from '../class/grade-class.ts';
import type { StaffOptions } from '../class/staff-files.ts';
import { findLab } from '../grader/manifest.ts';
import { exitOnInterruption } from '../scratch.ts';
import { courseOption, privateOption } from './grade.ts';
import { wholeNumber } from './options.ts';
import { queueOption } from './worker.ts';

const MOST_JOBS = 256;

/** Each takes the place of what the course file names. */
function withStaffOptions(command: Command): Command {
  return command
    .option('--roster <file>', 'a CSV of id, name and email, or an export of Canvas or Moodle')
    .option('--written <file>', "a CSV of the written parts' marks: id, and a column for each lab")
    .requiredOption('--out <file>', 'the CSV to write')
    .addOption(
      new Option('--format <format>', "the CSV's columns")
        .choices(['plain', 'canvas', 'moodle'])
        .default('plain'),
    );
}

// Their libraries would slow the start of every other command, and so each is loaded when it runs.
export const gradeClass = withStaffOptions(new Command('grade-class'))
  .summary("grade a whole class's submissions")
  .description(
    'Grades DIR/ID or DIR/ID.zip for each student of a roster. Run again, it grades only what is new.',
  )
  .argument('<lab>', 'an id from lab list')
  .argument('<dir>', 'the folder of the submissions; it is never changed')
  .addOption(courseOption())
  .option('--received <file>', 'a CSV of id and received, with a row for each attempt')
  .addOption(privateOption())
  .addOption(
    new Option(
      '--reports <dir>',
      'for the reports and traces; LAB-reports beside the course file, or else the CSV',
    ).conflicts('course'),
  )
  .option('--jobs <n>', 'submissions at a time; one for each core', wholeNumber(1, MOST_JOBS))
  .addOption(queueOption())
  .action(async (id: string, folder: string, options: ClassOptions) => {
    const lab = findLab(id);
    exitOnInterruption();
    await (await import('../class/grade-class.ts')).gradeClass(lab, folder, options);
  });

export const gradebook = withStaffOptions(new Command('gradebook'))
  .summary("write a course's marks, with slip days and a weighted total")
  .description('Writes the marks of each lab that grade-class has graded. It grades nothing.')
  .addOption(courseOption().makeOptionMandatory())
  .action(async (options: StaffOptions) =>
    (await import('../class/export.ts')).exportGradebook(options),
  );
