// SPDX-License-Identifier: BSD-2-Clause
import { Command, Option } from 'commander';
import { join } from 'node:path';
import { boardFor } from '../grader/boot.ts';
import { compile, type Build } from '../grader/compile.ts';
import { quoted, shortened } from '../grader/excerpt.ts';
import {
  findLab,
  HALVES,
  listLabs,
  pointsOf,
  type HalfName,
  type Lab,
} from '../grader/manifest.ts';
import { play, type Play } from '../grader/play.ts';
import {
  chooseScenario,
  consoleOf,
  answersFor,
  rootForShell,
  type Practice,
} from '../grader/practice.ts';
import { checksAsText } from '../grader/results.ts';
import type { Scenario } from '../grader/scenario.ts';
import { takeAsOwnWork } from '../sandbox/sandbox.ts';
import { withScratch } from '../scratch.ts';
import { recordedStudent, writeStudentFolder } from '../grader/student-folder.ts';
import { requireFolder } from '../grader/submission.ts';
import { newTraceFolder, writeTrace } from '../grader/traces.ts';
import { kit } from '../kit.ts';
import { prove, scaffold } from './author.ts';
import { exitOnInterruption, studentOption } from './grade.ts';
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

interface PracticeOptions {
  half?: HalfName;
  check?: string;
  student?: string;
  trace?: string;
  shell?: boolean;
  mended?: boolean;
  compileOnly?: boolean;
  json?: boolean;
}

async function stepInside(
  lab: Lab,
  build: Build,
  scenario: Scenario,
  scratch: string,
  trace?: string,
): Promise<void> {
  console.error('desc: /lab/scenario is the script that the grader runs.');
  const root = await rootForShell(lab, build, scenario, scratch);
  const machine = {
    ...boardFor(scenario),
    machine: 'epmp' as const,
    root,
    firmware: build.firmware,
    trace,
  };
  await openShell(machine);
}

function practiceOf(lab: Lab, half: HalfName, build: Build, played?: Play): Practice {
  const checks = lab.halves[half].checks.flatMap((check) => {
    const verdict = played?.verdicts.get(check.id);
    return verdict === undefined ? [] : { ...check, ...verdict, half };
  });
  const others = lab.halves[half].checks
    .map(({ id }) => id)
    .filter((id) => played?.verdicts.has(id) === false);
  const printed = played && {
    output: shortened(played.recording.output),
    console: consoleOf(played.recording),
  };
  return { compiled: true, compiler: build.warnings, checks, others, ...printed };
}

function show(
  { compiled, compiler, output, console: log, checks, others = [] }: Practice,
  trace?: string,
): void {
  if (compiler !== '') console.error(compiled ? compiler : `desc: ${compiler}`);
  if (output === undefined) return;
  console.log(`The guest printed:\n${quoted(output)}\n`);
  console.log(`Its console showed:\n${quoted(log ?? '')}\n`);
  console.log(`${checksAsText(checks)}\n\nTrace: ${trace}`);
  if (others.length > 0)
    console.log(`Not run here: ${others.join(', ')}. Use --check ID, or grade.`);
}

async function practise(id: string, folder: string, options: PracticeOptions): Promise<void> {
  const lab = findLab(id);
  requireFolder(folder, id);
  takeAsOwnWork();
  if (!options.shell) exitOnInterruption();
  const student = options.student ?? recordedStudent(folder);
  const { half, scenario, secrets } = await chooseScenario(lab, folder, student, options);

  const report = (practice: Practice, trace?: string): void =>
    options.json ? console.log(JSON.stringify(practice)) : show(practice, trace);

  await withScratch(async (scratch) => {
    const own = await compile(lab, lab.halves[half], folder, scratch);
    if ('problem' in own) {
      process.exitCode = 1;
      return report({ compiled: false, compiler: own.problem, checks: [] });
    }
    const build = options.mended ? { ...own, firmware: kit().firmware } : own;
    if (options.compileOnly || options.shell) report(practiceOf(lab, half, build));
    if (options.compileOnly) return;
    if (options.shell) return stepInside(lab, build, scenario, scratch, options.trace);

    const played = await play(build, scenario, secrets);
    const trace = options.trace ?? join(await newTraceFolder(id), `${scenario.name}.jsonl`);
    await writeTrace(trace, played.recording.events);
    report(practiceOf(lab, half, build, played), trace);
  });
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
  .option(
    '--mended',
    'run on the whole Manager, to compare its trace with that of the weakened one',
  )
  .option('--compile-only', 'stop after compiling')
  .option('--json', 'print the outcome as JSON')
  .action(practise);

export const lab = new Command('lab').description('list, start and try the labs, or write one');
for (const command of [list, start, run, scaffold, prove])
  lab.addCommand(command.showHelpAfterError('Add --help for more.'));
