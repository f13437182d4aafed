// SPDX-License-Identifier: BSD-2-Clause
// Marks one student of a class, into their folder of the reports, unless that is done already.
import * as fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { causeOf } from '../errors.ts';
import { printable } from '../grader/excerpt.ts';
import type { gradeFolder } from '../grader/grade.ts';
import { filesOf, isHidden, WRITTEN_PART, type Lab } from '../grader/manifest.ts';
import { provenance, provenanceOf } from '../grader/provenance.ts';
import { asGradescope, asText, SCORED, statusOf, withheld } from '../grader/results.ts';
import { newNonce } from '../grader/secrets.ts';
import { gather, Unreadable } from './gather.ts';
import type { HandIn } from './hand-ins.ts';

/** Here, or by a queue's workers. */
export type Grader = typeof gradeFolder;

export type Mark =
  | { status: (typeof SCORED)[number] | 'no submission'; score: number }
  | { status: 'unreadable' | 'fault of the kit'; score?: undefined; cause: string };

const RESULT = 'result.json';

const storedResult = z.object({
  format: z.literal(1),
  status: z.enum(SCORED),
  score: z.number(),
  extra_data: provenance.extend({ student: z.string() }),
});

/** An id may hold a slash, or be "..". */
const folderName = (id: string): string =>
  id.replace(/^\.|[/%]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

const shellWord = (text: string): string =>
  /^[\w/.@=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

async function writeFiles(folder: string, files: Map<string, Buffer>): Promise<void> {
  await fs.mkdir(folder, { recursive: true });
  for (const [name, content] of files) await fs.writeFile(join(folder, name), content);
}

async function earlierResult(report: string): Promise<z.infer<typeof storedResult> | undefined> {
  try {
    return storedResult.parse(JSON.parse(await fs.readFile(join(report, RESULT), 'utf8')));
  } catch {
    // It was never written, or a kill cut it short.
    return undefined;
  }
}

/** What staff have added to the folder stays. */
async function clear(report: string): Promise<void> {
  for (const name of [RESULT, 'report.txt', 'files', 'traces', 'hidden'])
    await fs.rm(join(report, name), { recursive: true, force: true });
}

async function gradeAnew(
  lab: Lab,
  id: string,
  files: Map<string, Buffer>,
  report: string,
  grader: Grader,
) {
  const [folder, hidden] = [join(report, 'files'), join(report, 'hidden')];
  await clear(report);
  await writeFiles(folder, files);
  const whole = await grader(lab, folder, id, newNonce(), {
    shown: join(report, 'traces'),
    hidden,
  });
  const grade = withheld(whole);
  const [status, results] = [statusOf(lab, grade, (name) => files.has(name)), asGradescope(grade)];
  const again = ['./desc', 'grade', lab.id, folder, `--student=${id}`, `--nonce=${grade.nonce}`];
  if (lab.private !== undefined) again.push(`--private=${dirname(lab.private)}`);
  await fs.writeFile(
    join(report, 'report.txt'),
    `${asText(grade)}\nTo repeat it: ${again.map(shellWord).join(' ')}\n`,
  );
  if (whole.checks.some(isHidden))
    await writeFiles(hidden, new Map([['report.txt', Buffer.from(`${asText(whole)}\n`)]]));
  // Last, so that a folder with a result is whole.
  await fs.writeFile(join(report, RESULT), JSON.stringify({ format: 1, status, ...results }));
  return { status, score: results.score };
}

/** For staff to mark. Two copies that differ must not cost the automatic score. */
async function keepWrittenPart(paths: string[], report: string): Promise<void> {
  const found = await gather(paths, [WRITTEN_PART]).catch(() => undefined);
  if (found?.size) await writeFiles(join(report, 'files'), found);
}

async function markFiles(
  lab: Lab,
  { student, paths }: HandIn,
  report: string,
  grader: Grader,
): Promise<Mark> {
  const files = await gather(paths, filesOf(lab));
  if (files.size === 0) return { status: 'no submission', score: 0 };
  const earlier = await earlierResult(report);
  const now = { ...provenanceOf(lab, (name) => files.get(name)), student };
  const { status, score } =
    earlier !== undefined && isDeepStrictEqual(earlier.extra_data, now)
      ? earlier
      : await gradeAnew(lab, student, files, report, grader);
  await keepWrittenPart(paths, report);
  return { status, score };
}

/** It never throws, so that one submission cannot stop the rest. */
export async function mark(
  lab: Lab,
  handIn: HandIn,
  reports: string,
  grader: Grader,
): Promise<Mark> {
  const { student, received, doubt } = handIn;
  if (doubt !== undefined) return { status: 'unreadable', cause: doubt };
  const time =
    received === undefined ? '' : new Date(received).toISOString().replace(/[-:]|\.000/g, '');
  try {
    return await markFiles(lab, handIn, join(reports, folderName(student), time), grader);
  } catch (error) {
    const status = error instanceof Unreadable ? 'unreadable' : 'fault of the kit';
    return { status, cause: printable(causeOf(error)) };
  }
}
