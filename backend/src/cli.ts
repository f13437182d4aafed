// SPDX-License-Identifier: BSD-2-Clause
// The command line. Each command is a file of commands/.
import { Command } from 'commander';
import { deviceKeyCommand, manifest, verify } from './commands/attestation.ts';
import { classCommand } from './commands/class.ts';
import { gdb } from './commands/gdb.ts';
import { gradebook, gradeClass } from './commands/grade-class.ts';
import { grade } from './commands/grade.ts';
import { lab } from './commands/lab.ts';
import { pack, platform } from './commands/pack.ts';
import { run } from './commands/run.ts';
import { bench, build, doctor, root, test } from './commands/scripts.ts';
import { shell } from './commands/shell.ts';
import { trace } from './commands/trace.ts';
import { up } from './commands/up.ts';
import { worker } from './commands/worker.ts';
import { KitError, ReportedError } from './errors.ts';

/** As env(1) and timeout(1) exit for a failure of their own, and not of the program. */
const KIT_FAILED = 125;

const program = new Command('desc')
  .description('The DESC lab kit: a real trusted execution environment, to watch, break and mend.')
  .enablePositionalOptions();

const everyday = [up, run, shell, root, lab, grade, trace, gdb];
const staff = [classCommand, worker, gradeClass, gradebook, pack];
const attestation = [manifest, verify, deviceKeyCommand];
for (const command of [...everyday, ...staff, ...attestation, build, doctor, test, bench])
  program.addCommand(command.showHelpAfterError('Add --help for more.'));
program.addCommand(platform, { hidden: true });

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof KitError) console.error(`desc: ${error.message}`);
  else if (!(error instanceof ReportedError)) console.error(error);
  process.exitCode = KIT_FAILED;
}
