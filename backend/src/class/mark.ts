// SPDX-License-Identifier: BSD-2-Clause
// Marks one student of a class, into their folder of the reports, unless that is done already.
import * as fs from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { causeOf } from '../errors.ts';
import { printable } from '../grader/excerpt.ts';
import { gradeFolder, type Grade } from '../grader/grade.ts';
import { filesOf, type Lab } from '../grader/manifest.ts';
import { provenance, provenanceOf } from '../grader/provenance.ts';
import { asGradescope, asText } from '../grader/results.ts';
import { newNonce } from '../grader/secrets.ts';
import { gather, Unreadable } from './gather.ts';

const SCORED = ['graded', 'did not compile', 'missing file'] as const;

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
  for (const name of [RESULT, 'report.txt', 'files', 'traces'])
    await fs.rm(join(report, name), { recursive: true, force: true });
}

function statusOf(lab: Lab, files: Map<string, Buffer>, grade: Grade): (typeof SCORED)[number] {
  const unbuilt = grade.unbuilt.map((half) => lab.halves[half].file);
  if (unbuilt.some((file) => files.has(file))) return 'did not compile';
  return unbuilt.length > 0 ? 'missing file' : 'graded';
}

async function gradeAnew(
  lab: Lab,
  id: string,
  files: Map<string, Buffer>,
  report: string,
): Promise<Mark> {
  const folder = resolve(report, 'files');
  await clear(report);
  await writeFiles(folder, files);
  const grade = await gradeFolder(lab, folder, id, newNonce(), resolve(report, 'traces'));
  const [status, results] = [statusOf(lab, files, grade), asGradescope(grade)];
  const again = ['./desc', 'grade', lab.id, folder, `--student=${id}`, `--nonce=${grade.nonce}`];
  await fs.writeFile(
    join(report, 'report.txt'),
    `${asText(grade)}\nTo repeat it: ${again.map(shellWord).join(' ')}\n`,
  );
  // Last, so that a folder with a result is whole.
  await fs.writeFile(join(report, RESULT), JSON.stringify({ format: 1, status, ...results }));
  return { status, score: results.score };
}

async function markFiles(lab: Lab, id: string, handIns: string[], report: string): Promise<Mark> {
  const files = await gather(handIns, filesOf(lab));
  if (files.size === 0) return { status: 'no submission', score: 0 };
  const earlier = await earlierResult(report);
  const now = { ...provenanceOf(lab, (name) => files.get(name)), student: id };
  if (earlier !== undefined && isDeepStrictEqual(earlier.extra_data, now))
    return { status: earlier.status, score: earlier.score };
  return gradeAnew(lab, id, files, report);
}

/** It never throws, so that one submission cannot stop the rest. */
export async function mark(
  lab: Lab,
  id: string,
  handIns: string[],
  reports: string,
): Promise<Mark> {
  try {
    return await markFiles(lab, id, handIns, join(reports, folderName(id)));
  } catch (error) {
    const status = error instanceof Unreadable ? 'unreadable' : 'fault of the kit';
    return { status, cause: printable(causeOf(error)) };
  }
}
