// SPDX-License-Identifier: BSD-2-Clause
// Packing the kit for students and for grading platforms. Each part is loaded only when it runs.
import { Argument, Command } from 'commander';
import { requireSources } from '../kit.ts';
import type { Edition } from '../pack/edition.ts';
import type { PlatformOptions } from '../pack/platform-kit.ts';
import { exitOnInterruption } from '../scratch.ts';
import { courseOption, privateOption } from './grade.ts';

const edition = (name: Edition): Command =>
  new Command(name)
    .argument('[lab...]', "by default the course's labs that are released, or else all")
    .requiredOption('--out <path>', 'a new folder, or a new file that ends in .tar.gz')
    .addOption(courseOption())
    .action(async (labs: string[], options: { out: string; course?: string }) =>
      (await import('../pack/edition.ts')).packEdition(name, labs, options),
    );

const student = edition('student').description(
  'a kit that is built already, with no solution and no private check',
);
const staff = edition('staff').description('the same, with the solutions and the rubrics');

const forPlatform = (name: string): Command =>
  new Command(name)
    .argument('<lab>', 'an id from lab list')
    .addOption(courseOption())
    .addOption(privateOption());

const gradescope = forPlatform('gradescope')
  .description("a lab's autograder, to upload; it holds your key")
  .requiredOption('--out <file>', 'the zip to write')
  .action(async (lab: string, options: PlatformOptions) =>
    (await import('../pack/gradescope.ts')).packForGradescope(lab, options),
  );

const prairielearn = forPlatform('prairielearn')
  .description("a lab's question, assessment and grader image; the question holds your key")
  .requiredOption('--out <dir>', 'a new folder')
  .option('--image <name>', 'what you will push the image as; by default desc-LAB')
  .action(async (lab: string, options: PlatformOptions & { image?: string }) =>
    (await import('../pack/prairielearn.ts')).packForPrairieLearn(lab, options),
  );

export const pack = new Command('pack')
  .description('pack the kit for students, Gradescope or PrairieLearn')
  .hook('preAction', () => {
    requireSources('sources to pack');
    exitOnInterruption();
  });
for (const command of [student, staff, gradescope, prairielearn])
  pack.addCommand(command.showHelpAfterError('Add --help for more.'));

/** What a platform's own script runs. */
export const platform = new Command('platform')
  .addArgument(new Argument('<name>').choices(['gradescope', 'prairielearn']))
  .argument('<root>', "the platform's folder")
  .argument('<staff>', 'the folder of the key, the rules and the private checks')
  .action(async (name: 'gradescope' | 'prairielearn', root: string, staff: string) =>
    (await import('../platforms/job.ts')).runJob(name, root, staff),
  );
