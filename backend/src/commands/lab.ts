// SPDX-License-Identifier: BSD-2-Clause
import { Command, Option } from 'commander';
import { join } from 'node:path';
import { boardFor } from '../grader/boot.ts';
import { builtLab } from '../grader/built-lab.ts';
import type { Build } from '../grader/compile.ts';
import { quoted } from '../grader/excerpt.ts';
import { findLab, HALVES, listLabs, pointsOf, type Lab } from '../grader/manifest.ts';
import {
  answersFor,
  keepRoot,
  practise,
  writeRoot,
  type Instead,
  type Practice,
  type Wish,
} from '../grader/practice.ts';
import { checksAsText } from '../grader/results.ts';
import type { Scenario } from '../grader/scenario.ts';
import { recordedStudent, writeStudentFolder } from '../grader/student-folder.ts';
import { requireFolder } from '../grader/submission.ts';
import { takeAsOwnWork } from '../sandbox/sandbox.ts';
import { prove, scaffold } from './author.ts';
import { exitOnInterruption } from '../scratch.ts';
import { studentOption } from './grade.ts';
import { openShell } from './shell.ts';

const list = new Command('list')
  .description('list the labs, in course order')
  .option('--json', 'as [{"id", "title", "points"}, ...]')
  .action(({ json }: { json?: boolean }) => {
    const labs = listLabs().map((lab) => ({ id: lab.id, title: lab.title, points: pointsOf(lab) }));
    const width = Math.max(...labs.map(({ id }) => id.length));
    const lines = labs.map(
      ({ id, title, points }) => `${id.padEnd(width)}  ${title} (${points} points)`,
    );
    console.log(json ? JSON.stringify(labs) : lines.join('\n'));
  });

const start = new Command('start')
  .description("write a lab's handout and starting files to a folder; no file is overwritten")
  .argument('<lab>', 'an id from lab list')
  .argument('<dir>', 'the folder to work in')
  .addOption(studentOption())
  .option('--solution', 'write the reference solution in the place of the starting files')
  .action(async (id: string, folder: string, options: { student?: string; solution?: boolean }) => {
    const lab = findLab(id);
    const answers = await answersFor(lab, options.student ?? recordedStudent(folder));
    const kept = writeStudentFolder(lab, folder, { ...options, answers });
    if (kept.length > 0) console.error(`desc: Kept your own ${kept.join(', ')}.`);
    console.error(`desc: The lab is ready. Begin with ${join(folder, 'README.md')}.`);
  });

interface PracticeOptions extends Wish {
  shell?: boolean;
  keep?: string;
  json?: boolean;
}

async function stepInside(
  lab: Lab,
  build: Build,
  scenario: Scenario,
  scratch: string,
  trace?: string,
): Promise<void> {
  if (build.warnings !== '') console.error(build.warnings);
  console.error('desc: /lab/scenario is the script that the grader runs.');
  const root = join(scratch, 'root');
  await writeRoot(lab, build, scenario, root);
  const machine = {
    ...boardFor(scenario),
    machine: 'epmp' as const,
    root,
    labDevice: builtLab(lab).device,
    firmware: build.firmware,
    trace,
  };
  await openShell(machine);
}

async function keep(lab: Lab, build: Build, scenario: Scenario, root: string): Promise<void> {
  if (build.warnings !== '') console.error(build.warnings);
  const path = await keepRoot(lab, build, scenario, root);
  console.error(`desc: With --root ${root}, your build is the guest's ${path}.`);
}

function insteadFor(lab: Lab, { shell, keep: root, trace }: PracticeOptions): Instead | undefined {
  if (root !== undefined) return (build, scenario) => keep(lab, build, scenario, root);
  return shell ? (...ready) => stepInside(lab, ...ready, trace) : undefined;
}

function show({
  compiled,
  compiler,
  output,
  console: log,
  checks,
  others = [],
  trace,
}: Practice): void {
  if (compiler !== '') console.error(compiled ? compiler : `desc: ${compiler}`);
  if (output === undefined) return;
  if (output !== '') console.log(`The guest printed:\n${quoted(output)}\n`);
  console.log(`Its console showed:\n${quoted(log ?? '')}\n`);
  console.log(`${checksAsText(checks)}\n\nTrace: ${trace}`);
  if (others.length > 0)
    console.log(`Not run here: ${others.join(', ')}. Use --check ID, or grade.`);
}

async function tryOut(id: string, folder: string, options: PracticeOptions): Promise<void> {
  const lab = findLab(id);
  requireFolder(folder, id);
  takeAsOwnWork();
  if (!options.shell) exitOnInterruption();
  const practice = await practise(lab, folder, options, insteadFor(lab, options));
  if (!practice.compiled) process.exitCode = 1;
  if (options.json) console.log(JSON.stringify(practice));
  else show(practice);
}

const run = new Command('run')
  .description('try your work on one boot, and see what it printed and what the hardware recorded')
  .argument('<lab>', 'an id from lab list')
  .argument('<dir>', 'your folder')
  .addOption(new Option('--half <half>', 'which half; attack by default').choices(HALVES))
  .option('--check <id>', 'run the boot that decides this check')
  .addOption(studentOption())
  .option('--trace <file>', 'write the events here, as JSON Lines, and not to the cache')
  .option('--shell', "open a root shell on that boot's machine, and run nothing")
  .addOption(
    new Option(
      '--keep <dir>',
      "write your build and the lab's files there, as a tree for --root, and run nothing",
    ).conflicts(['shell', 'compileOnly', 'trace', 'mended']),
  )
  .option(
    '--mended',
    'run on the whole Manager, to compare its trace with that of the weakened one',
  )
  .option('--compile-only', 'stop after compiling')
  .option('--json', 'print the outcome as JSON')
  .action(tryOut);

export const lab = new Command('lab').description('list, start and try the labs, or write one');
for (const command of [list, start, run, scaffold, prove])
  lab.addCommand(command.showHelpAfterError('Add --help for more.'));
