// SPDX-License-Identifier: BSD-2-Clause
import { Command, InvalidArgumentError, Option } from 'commander';
import { causeOf, KitError } from '../errors.ts';
import { gradeFolder } from '../grader/grade.ts';
import { findLab } from '../grader/manifest.ts';
import { withPrivate } from '../grader/private.ts';
import { asGradescope, asText, faultAsGradescope, withheld } from '../grader/results.ts';
import { newNonce } from '../grader/secrets.ts';
import { recordedStudent, studentId } from '../grader/student-folder.ts';
import { requireFolder } from '../grader/submission.ts';
import { buildOnImage } from '../machine/board.ts';
import { exitOnInterruption } from '../scratch.ts';
import { imageOption } from './options.ts';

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

interface GradeOptions {
  student?: string;
  nonce?: string;
  json?: boolean;
  course?: string;
  received?: string;
  private?: string;
  reveal?: boolean;
  image?: string;
}

export const courseOption = (): Option =>
  new Option('--course <file>', 'the course file, with its dates, weights and private checks');

export const privateOption = (): Option =>
  new Option(
    '--private <dir>',
    "private checks, in a folder for each lab; by default the course's",
  );

/** The course's libraries would slow the start of every other command. */
async function termsFor(id: string, { course, received }: GradeOptions) {
  if (course !== undefined)
    return (await import('../course/terms.ts')).termsOf(course, id, received);
  if (received !== undefined) throw new KitError('--received needs --course.');
  return undefined;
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
  .addOption(courseOption())
  .option('--received <time>', 'when the work came in, such as "2027-01-22 23:50"; by default now')
  .addOption(privateOption())
  .option('--reveal', "show hidden checks' feedback, though it is not released")
  .addOption(imageOption())
  .option('--json', "print Gradescope's results.json")
  .action(async (id: string, folder: string, options: GradeOptions) => {
    const plain = findLab(id);
    const terms = await termsFor(id, options);
    const lab = withPrivate(plain, options.private ?? terms?.private);
    requireFolder(folder, id);
    if (options.image !== undefined) buildOnImage(options.image);
    exitOnInterruption();
    const student = options.student ?? recordedStudent(folder);
    try {
      const whole = await gradeFolder(lab, folder, student, options.nonce ?? newNonce());
      const graded = options.reveal || terms?.released ? whole : withheld(whole);
      const counted = terms?.count(graded);
      console.log(
        options.json
          ? JSON.stringify(asGradescope(graded, counted), null, 2)
          : asText(graded, counted),
      );
    } catch (error) {
      const cause = causeOf(error) || 'a step of its set-up failed.';
      if (options.json) console.log(JSON.stringify(faultAsGradescope(cause), null, 2));
      throw error;
    }
  });
