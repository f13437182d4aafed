// SPDX-License-Identifier: BSD-2-Clause
// Grades the one submission that a platform has laid out, and always leaves it results.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { gather, Unreadable } from '../class/gather.ts';
import { isReleased } from '../course/terms.ts';
import { causeOf } from '../errors.ts';
import { machines } from '../grader/boot.ts';
import { printable } from '../grader/excerpt.ts';
import { gradeFolder, type Grade } from '../grader/grade.ts';
import { filesOf, findLab, pointsOf, type Lab } from '../grader/manifest.ts';
import { withPrivate } from '../grader/private.ts';
import { signerAmong } from '../grader/questions.ts';
import { asText, withheld } from '../grader/results.ts';
import { newNonce } from '../grader/secrets.ts';
import { requireSandbox } from '../sandbox/sandbox.ts';
import { withScratch } from '../scratch.ts';
import { writeWhole } from '../text-file.ts';
import { ASSIGNMENT, type Assignment, type Job } from './assignment.ts';
import { gradescopeJob } from './gradescope.ts';
import { prairielearnJob } from './prairielearn.ts';

const JOBS = { gradescope: gradescopeJob, prairielearn: prairielearnJob };

async function gradeJob(lab: Lab, { folder, names }: Job): Promise<Grade> {
  await requireSandbox();
  const files = await gather([fs.realpathSync(folder)], filesOf(lab));
  if (files.size === 0) throw new Unreadable(`Hand in ${filesOf(lab).join(' and ')}.`);
  const student = signerAmong(names, [...files.values()].map(String)) ?? names[0] ?? '';
  return withScratch((scratch) => {
    for (const [name, content] of files) fs.writeFileSync(join(scratch, name), content);
    return gradeFolder(lab, scratch, student, newNonce(), 'nowhere');
  });
}

export async function runJob(name: keyof typeof JOBS, root: string, staff: string): Promise<void> {
  const assignment = JSON.parse(fs.readFileSync(join(staff, ASSIGNMENT), 'utf8')) as Assignment;
  const hidden = join(staff, 'private');
  const lab = withPrivate(findLab(assignment.lab), fs.existsSync(hidden) ? hidden : undefined);
  const job = JOBS[name](root, assignment, pointsOf(lab));
  const leave = (results: object): void =>
    writeWhole(join(root, 'results/results.json'), JSON.stringify(results));

  // A container shows all of its host's cores, and gets less than one.
  machines.concurrency = 1;
  leave(job.fault('it was stopped before it had finished.'));
  try {
    const grade = await gradeJob(lab, job);
    // Only staff see this, until Gradescope's grades are published.
    console.log(asText(grade));
    leave(job.results(isReleased(assignment.rules) ? grade : withheld(grade)));
  } catch (error) {
    const cause = printable(causeOf(error));
    console.error(cause);
    // Its further lines may quote a hidden boot.
    leave(error instanceof Unreadable ? job.refusal(cause) : job.fault(cause.split('\n')[0] ?? ''));
  }
}
