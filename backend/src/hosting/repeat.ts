// SPDX-License-Identifier: BSD-2-Clause
// Reproduces a stored score.
import { KitError } from '../errors.ts';
import { findLab } from '../grader/manifest.ts';
import { withPrivate } from '../grader/private.ts';
import { asText } from '../grader/results.ts';
import { gradeJob, jobFor, ready } from '../jobs/job.ts';
import { requireSandbox } from '../sandbox/sandbox.ts';
import type { Store } from './store/store.ts';

export async function repeat(store: Store, number: number, privateRoot?: string): Promise<string> {
  const submission = store.submissions.byNumber(number);
  if (submission === undefined) throw new KitError(`there is no submission ${number}.`);
  // In a pair, it may have been graded under the partner's id.
  const student =
    store.submissions.reportOf(store.submissions.gradeOf(number))?.student ??
    store.people.byNumber(submission.person)?.id ??
    '';
  await requireSandbox();
  const { lab, nonce, files } = submission;
  const built = ready(withPrivate(findLab(lab), privateRoot));
  return asText(
    (await gradeJob(jobFor(built, { lab, student, nonce }, (name) => files[name], store.key)))
      .grade,
  );
}
