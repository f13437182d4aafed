// SPDX-License-Identifier: BSD-2-Clause
// Grades one student's folder. It returns a grade, or throws for a fault of the kit.
import { join } from 'node:path';
import type { TraceEvent } from '../../../trace/src/schema.ts';
import { scenariosOf } from './built-lab.ts';
import { compile } from './compile.ts';
import { HALVES, type Check, type HalfName, type Lab } from './manifest.ts';
import { play } from './play.ts';
import type { Verdict } from './scenario.ts';
import { withScratch } from './scratch.ts';
import { instructorKey, secretsOf, type RunIdentity, type Secrets } from './secrets.ts';
import { newTraceFolder, writeTrace } from './traces.ts';

export interface GradedCheck extends Check, Verdict {
  half: HalfName;
  /** The name of the trace that the feedback's numbers refer to. */
  trace?: string;
}

export interface Grade extends RunIdentity {
  checks: GradedCheck[];
  /** The folder of the traces, if any machine ran. */
  traces?: string;
}

interface GradedHalf {
  checks: GradedCheck[];
  traces: [name: string, events: TraceEvent[]][];
}

async function gradeHalf(
  lab: Lab,
  name: HalfName,
  folder: string,
  secrets: Secrets,
): Promise<GradedHalf> {
  const half = lab.halves[name];
  return withScratch(async (scratch) => {
    const build = await compile(lab, half, folder, scratch);
    if ('problem' in build) {
      const verdict = { passed: false, feedback: build.problem };
      return {
        checks: half.checks.map((check) => ({ ...check, ...verdict, half: name })),
        traces: [],
      };
    }

    const plays = await Promise.all(
      (await scenariosOf(lab, name, secrets.draw)).map(async (scenario) => ({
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

export async function gradeFolder(
  lab: Lab,
  folder: string,
  student: string,
  nonce: string,
): Promise<Grade> {
  const identity = { lab: lab.id, student, nonce };
  const secrets = secretsOf(instructorKey(), identity);
  const halves = await Promise.all(HALVES.map((name) => gradeHalf(lab, name, folder, secrets)));
  const grade = { ...identity, checks: halves.flatMap(({ checks }) => checks) };

  const recorded = halves.flatMap(({ traces }) => traces);
  if (recorded.length === 0) return grade;
  const traces = await newTraceFolder(lab.id);
  await Promise.all(recorded.map(([name, events]) => writeTrace(join(traces, name), events)));
  return { ...grade, traces };
}
