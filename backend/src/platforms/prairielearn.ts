// SPDX-License-Identifier: BSD-2-Clause
// A submission in /grade. What is not gradable costs its student no attempt.
import { join } from 'node:path';
import { asGradescope, earnedIn, faultAsGradescope, mostIn, summaryOf } from '../grader/results.ts';
import { ANONYMOUS } from '../grader/student-folder.ts';
import type { Job } from './assignment.ts';

export const prairielearnJob = (root: string): Job => ({
  folder: join(root, 'student'),
  // It does not say whose work this is.
  names: [ANONYMOUS],
  results: (shown) => ({
    gradable: true,
    score: earnedIn(shown) / mostIn(shown),
    message: summaryOf(shown),
    tests: asGradescope(shown).tests.map(({ name, score, max_score, output }) => ({
      name,
      points: score,
      max_points: max_score,
      output,
    })),
  }),
  refusal: (message) => ({ gradable: false, message }),
  fault: (cause) => ({ gradable: false, message: faultAsGradescope(cause).output }),
});
