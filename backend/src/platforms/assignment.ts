// SPDX-License-Identifier: BSD-2-Clause
// What `desc pack` tells a platform's grader, and what each platform's module does.
import type { Rules } from '../course/standing.ts';
import type { Grade } from '../grader/grade.ts';

export const ASSIGNMENT = 'assignment.json';

/** Only the kit that it is packed with reads it. */
export interface Assignment {
  lab: string;
  rules: Rules;
  slipDays: number;
  students: { id: string; email: string }[];
}

/** One submission, as a platform hands it over. */
export interface Job {
  folder: string;
  /** Each id by which its authors may be known, the best first. */
  names: string[];
  /** `shown` has as much of the hidden checks as the student may see. */
  results(shown: Grade): object;
  /** For a submission that only its student can mend. */
  refusal(problem: string): object;
  fault(cause: string): object;
}
