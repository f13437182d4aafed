// SPDX-License-Identifier: BSD-2-Clause
import { Command, InvalidArgumentError, Option } from 'commander';
import { constants } from 'node:os';
import { causeOf } from '../errors.ts';
import { gradeFolder } from '../grader/grade.ts';
import { findLab } from '../grader/manifest.ts';
import { asGradescope, asText, faultAsGradescope } from '../grader/results.ts';
import { newNonce } from '../grader/secrets.ts';
import { recordedStudent, studentId } from '../grader/student-folder.ts';
import { requireFolder } from '../grader/submission.ts';

export function studentOption(): Option {
  return new Option(
    '--student <id>',
    'whose work it is; the folder remembers it from lab start',
  ).argParser((text) => {
    if (!studentId.safeParse(text).success)
      throw new InvalidArgumentError('Give 1 to 200 printable characters.');
    return text;
  });
}

function parseNonce(text: string): string {
  if (!/^[0-9a-f]{16}$/.test(text))
    throw new InvalidArgumentError('Give the 16 hexadecimal digits that a grade printed.');
  return text;
}

/** Exiting, unlike dying of the signal, removes the scratch folders. */
export function exitOnInterruption(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

interface GradeOptions {
  student?: string;
  nonce?: string;
  json?: boolean;
}

export const grade = new Command('grade')
  .summary("grade a lab's automatic checks")
  .description(
    "Grades a lab's automatic checks. A low score exits 0, and a fault of the kit does not.",
  )
  .argument('<lab>', 'an id from lab list')
  .argument('<dir>', "the student's folder")
  .addOption(studentOption())
  .option('--nonce <hex>', 'repeat an earlier grade, with the same secrets', parseNonce)
  .option('--json', "print Gradescope's results.json")
  .action(async (id: string, folder: string, options: GradeOptions) => {
    const lab = findLab(id);
    requireFolder(folder, id);
    exitOnInterruption();
    const student = options.student ?? recordedStudent(folder);
    try {
      const graded = await gradeFolder(lab, folder, student, options.nonce ?? newNonce());
      console.log(options.json ? JSON.stringify(asGradescope(graded), null, 2) : asText(graded));
    } catch (error) {
      const cause = causeOf(error) || 'a step of its set-up failed.';
      if (options.json) console.log(JSON.stringify(faultAsGradescope(cause), null, 2));
      throw error;
    }
  });
