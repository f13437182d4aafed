// SPDX-License-Identifier: BSD-2-Clause
// Grades one student's folder. It returns a grade, or throws for a fault of the kit.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { TraceEvent } from '../../../trace/src/schema.ts';
import { scenariosOf } from './built-lab.ts';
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

interface GradedHalf {
  checks: GradedCheck[];
  traces: [name: string, events: TraceEvent[]][];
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
): Promise<GradedHalf> {
  const half = lab.halves[name];
  return withScratch(async (scratch) => {
    const build = await ownBuild(lab, half, folder, identity.student, scratch);
    if ('problem' in build) {
      const verdict = { passed: false, feedback: build.problem };
      return {
        checks: half.checks.map((check) => ({ ...check, ...verdict, half: name })),
        traces: [],
      };
    }

    const secrets = secretsFor(half, identity, build.answers);
    const plays = await Promise.all(
      (await scenariosOf(lab, name, secrets)).map(async (scenario) => ({
        ...(await play(lab, build, scenario, secrets)),
        trace: `${scenario.name}.jsonl`,
      })),
    );
    return {
      checks: half.checks.flatMap((check) =>
        plays.flatMap(({ verdicts, trace }) => {
          const verdict = verdicts.get(check.id);
          return verdict === undefined ? [] : { ...check, ...verdict, half: name, trace };
        }),
      ),
      traces: plays.map(({ trace, recording }) => [trace, recording.events]),
    };
  });
}

/** The traces go to the cache, unless `keptIn` names a folder for them. */
export async function gradeFolder(
  lab: Lab,
  folder: string,
  student: string,
  nonce: string,
  keptIn?: string,
): Promise<Grade> {
  const identity = { lab: lab.id, student, nonce };
  const provenance = provenanceOf(lab, (name) => sourceIn(folder, name));
  const halves = await Promise.all(HALVES.map((name) => gradeHalf(lab, name, folder, identity)));
  const grade = {
    ...identity,
    provenance,
    checks: halves.flatMap(({ checks }) => checks),
    unbuilt: HALVES.filter((_, index) => halves[index]?.traces.length === 0),
  };

  const recorded = halves.flatMap(({ traces }) => traces);
  if (recorded.length === 0) return grade;
  const traces = keptIn ?? (await newTraceFolder(lab.id));
  await mkdir(traces, { recursive: true });
  await Promise.all(recorded.map(([name, events]) => writeTrace(join(traces, name), events)));
  return { ...grade, traces };
}
