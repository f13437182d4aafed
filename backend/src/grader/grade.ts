// SPDX-License-Identifier: BSD-2-Clause
// Grades one student's folder. It returns a grade, or throws for a fault of the kit.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { linesOf } from '../../../trace/src/file.ts';
import { bootsOf } from './built-lab.ts';
import { compile, type Build } from './compile.ts';
import { HALVES, type Check, type Half, type HalfName, type Lab } from './manifest.ts';
import { play } from './play.ts';
import { provenanceOf, type Provenance } from './provenance.ts';
import { borrowed } from './questions.ts';
import type { Verdict } from './scenario.ts';
import { withScratch } from '../scratch.ts';
import { secretsFor, type RunIdentity } from './secrets.ts';
import { ANONYMOUS } from './student-folder.ts';
import { sourceIn, type Problem } from './submission.ts';
import { newTraceFolder, writeTrace } from './traces.ts';

export interface GradedCheck extends Check, Verdict {
  half: HalfName;
  label?: string;
  /** The name of the trace that the feedback's numbers refer to. */
  trace?: string;
}

export interface Grade extends RunIdentity {
  provenance: Provenance;
  checks: GradedCheck[];
  /** The halves whose file is missing or does not compile. */
  unbuilt: HalfName[];
  /** The folder of the traces, if any machine ran. */
  traces?: string;
}

export interface Trace {
  name: string;
  hidden: boolean;
  /** The file's text. */
  lines: () => string | Buffer;
}

interface GradedHalf {
  checks: GradedCheck[];
  traces: Trace[];
}

export interface Recorded {
  grade: Grade;
  traces: Trace[];
}

async function ownBuild(
  lab: Lab,
  half: Half,
  folder: string,
  student: string,
  scratch: string,
): Promise<Build | Problem> {
  const build = await compile(lab, half, folder, scratch);
  if ('problem' in build || student === ANONYMOUS) return build;
  return borrowed(half.file, build.answers ?? '', student) ?? build;
}

async function gradeHalf(
  lab: Lab,
  name: HalfName,
  folder: string,
  identity: RunIdentity,
  runKey?: Buffer,
): Promise<GradedHalf> {
  const half = lab.halves[name];
  return withScratch(async (scratch) => {
    const build = await ownBuild(lab, half, folder, identity.student, scratch);
    if ('problem' in build) {
      const verdict = { passed: false, feedback: build.problem };
      return {
        checks: half.checks.map((check) => ({
          ...check,
          ...verdict,
          half: name,
          label: half.label,
        })),
        traces: [],
      };
    }

    const secrets = secretsFor(half, identity, build.answers, runKey);
    const plays = await Promise.all(
      (await bootsOf(lab, name, secrets)).map(async (scenario) => ({
        ...(await play(build, scenario, secrets)),
        trace: `${scenario.name}.jsonl`,
        hidden: scenario.hidden,
      })),
    );
    return {
      checks: half.checks.flatMap((check) =>
        plays.flatMap(({ verdicts, trace }) => {
          const verdict = verdicts.get(check.id);
          return verdict === undefined
            ? []
            : { ...check, ...verdict, half: name, label: half.label, trace };
        }),
      ),
      traces: plays.map(({ trace, hidden, recording: { events } }) => ({
        name: trace,
        hidden,
        lines: () => linesOf(events),
      })),
    };
  });
}

/** Without `runKey`, the secrets come from the instructor's key. */
export async function recordGrade(
  lab: Lab,
  folder: string,
  identity: RunIdentity,
  runKey?: Buffer,
): Promise<Recorded> {
  const provenance = provenanceOf(lab, (name) => sourceIn(folder, name));
  const halves = await Promise.all(
    HALVES.map((name) => gradeHalf(lab, name, folder, identity, runKey)),
  );
  const grade = {
    ...identity,
    provenance,
    checks: halves.flatMap(({ checks }) => checks),
    unbuilt: HALVES.filter((_, index) => halves[index]?.traces.length === 0),
  };
  return { grade, traces: halves.flatMap(({ traces }) => traces) };
}

/** Folders for the traces of a grade's boots, and of its hidden ones. By default both are the cache. */
export type Keeping = { shown: string; hidden: string } | 'nowhere';

export async function keepTraces({ grade, traces }: Recorded, keeping?: Keeping): Promise<Grade> {
  if (traces.length === 0 || keeping === 'nowhere') return grade;
  const shown = keeping?.shown ?? (await newTraceFolder(grade.lab));
  for (const { name, hidden, lines } of traces) {
    const place = hidden ? (keeping?.hidden ?? shown) : shown;
    await mkdir(place, { recursive: true });
    await writeTrace(join(place, name), lines());
  }
  return { ...grade, traces: shown };
}

export async function gradeFolder(
  lab: Lab,
  folder: string,
  student: string,
  nonce: string,
  keeping?: Keeping,
): Promise<Grade> {
  return keepTraces(await recordGrade(lab, folder, { lab: lab.id, student, nonce }), keeping);
}
