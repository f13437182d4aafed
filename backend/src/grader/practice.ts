// SPDX-License-Identifier: BSD-2-Clause
// A student's own run of one scenario, to watch it or to step into its machine.
import { existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { linesOf } from '../../../trace/src/file.ts';
import { causeOf, KitError } from '../errors.ts';
import { kit } from '../kit.ts';
import { withScratch } from '../scratch.ts';
import { SCENARIO_BEGINS, type Recording } from './boot.ts';
import { bootsOf, builtLab, checksOf, type Boot } from './built-lab.ts';
import { compile, type Build } from './compile.ts';
import { printable, shortened } from './excerpt.ts';
import type { GradedCheck } from './grade.ts';
import { HALVES, type HalfName, type Lab } from './manifest.ts';
import { play, type Play } from './play.ts';
import { signed } from './questions.ts';
import type { Scenario } from './scenario.ts';
import { secretsFor, type Secrets } from './secrets.ts';
import { recordedStudent } from './student-folder.ts';
import { sourceIn } from './submission.ts';
import { newTraceFolder, writeTrace } from './traces.ts';

/** The same each time, so that the written part can be about "your trace". */
const PRACTICE_NONCE = 'practice';

/** What `lab run --json` prints. */
export interface Practice {
  compiled: boolean;
  /** Its errors or warnings. */
  compiler: string;
  output?: string;
  console?: string;
  checks: GradedCheck[];
  /** The half's checks that other boots decide. */
  others?: string[];
  /** The file of the boot's events. */
  trace?: string;
}

export interface Wish {
  half?: HalfName;
  check?: string;
  student?: string;
  trace?: string;
  mended?: boolean;
  compileOnly?: boolean;
}

const LOG_LINES = 60;
const SCENARIO_FILE = 'lab/scenario';

/** The right answers to this student's questions, if the lab asks any. */
export async function answersFor(lab: Lab, student: string): Promise<string | undefined> {
  const { answers } = await checksOf(lab);
  const identity = { lab: lab.id, student, nonce: PRACTICE_NONCE };
  return answers && signed(student, answers(secretsFor(lab.halves.defence, identity).draw));
}

/** The scenario that decides `check`, or else the first of the half. */
async function chooseScenario(
  lab: Lab,
  folder: string,
  student: string,
  wanted: Wish,
): Promise<{ half: HalfName; scenario: Boot; secrets: Secrets }> {
  const halves = wanted.half === undefined ? HALVES : [wanted.half];
  for (const half of halves) {
    const text = sourceIn(folder, lab.halves[half].file)?.toString();
    const secrets = secretsFor(
      lab.halves[half],
      { lab: lab.id, student, nonce: PRACTICE_NONCE },
      text,
    );
    for (const scenario of await bootsOf(lab, half, secrets))
      if (wanted.check === undefined || Object.hasOwn(scenario.judges, wanted.check))
        return { half, scenario, secrets };
  }
  const ids = halves.flatMap((half) => lab.halves[half].checks.map(({ id }) => id));
  throw new KitError(`--check ${wanted.check}: no such check. These are: ${ids.join(', ')}.`);
}

/** What the kernel and the firmware printed during the scenario. */
function consoleOf({ console }: Recording): string {
  const lines = printable(console).trimEnd().split('\n');
  const own = lines.slice(lines.findIndex((line) => line.includes(SCENARIO_BEGINS)) + 1);
  const cut = own.length > LOG_LINES ? [`[cut: ${own.length - LOG_LINES} more lines]`] : [];
  return [...own.slice(0, LOG_LINES), ...cut].join('\n');
}

function practiceOf(lab: Lab, half: HalfName, build: Build, played?: Play): Practice {
  const checks = lab.halves[half].checks.flatMap((check) => {
    const verdict = played?.verdicts.get(check.id);
    return verdict === undefined
      ? []
      : { ...check, ...verdict, half, label: lab.halves[half].label };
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

/** What takes the place of playing the scenario. */
export type Instead = (build: Build, scenario: Scenario, scratch: string) => Promise<void>;

export async function practise(
  lab: Lab,
  folder: string,
  wish: Wish,
  instead?: Instead,
): Promise<Practice> {
  const student = wish.student ?? recordedStudent(folder);
  const { half, scenario, secrets } = await chooseScenario(lab, folder, student, wish);
  return withScratch(async (scratch) => {
    const own = await compile(lab, lab.halves[half], folder, scratch);
    if ('problem' in own) return { compiled: false, compiler: own.problem, checks: [] };
    const build = wish.mended ? { ...own, firmware: kit().firmware } : own;
    if (wish.compileOnly) return practiceOf(lab, half, build);
    if (instead !== undefined) {
      await instead(build, scenario, scratch);
      return { compiled: true, compiler: '', checks: [] };
    }
    const played = await play(build, scenario, secrets);
    const trace = wish.trace ?? join(await newTraceFolder(lab.id), `${scenario.name}.jsonl`);
    await writeTrace(trace, linesOf(played.recording.events));
    return { ...practiceOf(lab, half, build, played), trace };
  });
}

/** The lab's files, with the student's build in /tmp and the script as /lab/scenario. */
export async function writeRoot(
  lab: Lab,
  { payload }: Build,
  { script }: Scenario,
  root: string,
): Promise<void> {
  await fs.cp(builtLab(lab).root, root, { recursive: true });
  await fs.writeFile(join(root, SCENARIO_FILE), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  if (payload === undefined) return;
  await fs.cp(payload.path, join(root, 'tmp', payload.name));
  await fs.chmod(join(root, 'tmp', payload.name), 0o755);
}

/** The same, for `run --root`. It writes only where there is nothing, or a tree that it wrote. */
export async function keepRoot(
  lab: Lab,
  build: Build,
  scenario: Scenario,
  root: string,
): Promise<string> {
  if (build.payload === undefined)
    throw new KitError(`--keep: ${build.half.file} makes no program or module to keep.`);
  try {
    await fs.mkdir(root, { recursive: true });
    if ((await fs.readdir(root)).length > 0 && !existsSync(join(root, SCENARIO_FILE)))
      throw new Error('it has other files. Give a new folder');
    await writeRoot(lab, build, scenario, root);
  } catch (error) {
    throw new KitError(`--keep ${root}: ${causeOf(error)}.`);
  }
  return `/tmp/${build.payload.name}`;
}
