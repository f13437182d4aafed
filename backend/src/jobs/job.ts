// SPDX-License-Identifier: BSD-2-Clause
// A submission as any grader can take it: all that decides its score, as JSON.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { builtLab } from '../grader/built-lab.ts';
import { recordGrade, type Grade, type Recorded } from '../grader/grade.ts';
import { filesOf, findLab, type Lab } from '../grader/manifest.ts';
import { versionOf } from '../grader/provenance.ts';
import { runKeyOf, type RunIdentity } from '../grader/secrets.ts';
import { withScratch } from '../scratch.ts';

/** A lab that is built, with any private checks. */
export interface ReadyLab extends Lab {
  version: string;
}

export interface Job extends Pick<ReadyLab, 'halves' | 'privateBuild' | 'version'> {
  identity: RunIdentity;
  /** Bytes are in base64. */
  runKey: string;
  files: Record<string, string>;
}

export interface Outcome {
  grade: Grade;
  traces: { name: string; hidden: boolean; gzipped: string }[];
}

export interface Graders {
  /** It rejects for a fault of the kit. A job that can wait gives way to the others. */
  grade(job: Job, canWait?: boolean): Promise<Outcome>;
  close(): Promise<void>;
}

export function ready(lab: Lab): ReadyLab {
  const built = builtLab(lab);
  return { ...lab, privateBuild: built.private, version: versionOf(built.folder) };
}

export function jobFor(
  lab: ReadyLab,
  identity: RunIdentity,
  read: (name: string) => Buffer | string | undefined,
  key?: Buffer,
): Job {
  const files = filesOf(lab).flatMap((name) => {
    const content = read(name);
    return content === undefined ? [] : [[name, Buffer.from(content).toString('base64')] as const];
  });
  const { halves, privateBuild, version } = lab;
  const runKey = runKeyOf(identity, key).toString('base64');
  return { halves, privateBuild, version, identity, runKey, files: Object.fromEntries(files) };
}

export function gradeJob({ halves, privateBuild, identity, runKey, files }: Job): Promise<Outcome> {
  const lab = { ...findLab(identity.lab), halves, privateBuild };
  return withScratch(async (folder) => {
    for (const [name, content] of Object.entries(files))
      writeFileSync(join(folder, name), content, 'base64');
    const { grade, traces } = await recordGrade(
      lab,
      folder,
      identity,
      Buffer.from(runKey, 'base64'),
    );
    return {
      grade,
      traces: traces.map(({ name, hidden, lines }) => ({
        name,
        hidden,
        gzipped: gzipSync(lines(), { level: 4 }).toString('base64'),
      })),
    };
  });
}

export const recordedIn = ({ grade, traces }: Outcome): Recorded => ({
  grade,
  traces: traces.map(({ gzipped, ...trace }) => ({
    ...trace,
    lines: () => gunzipSync(Buffer.from(gzipped, 'base64')),
  })),
});
