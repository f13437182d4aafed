// SPDX-License-Identifier: BSD-2-Clause
// A submission in /autograder. Its score is the course's verdict on all of the attempts so far.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { teamOf, type Attempt } from '../course/standing.ts';
import { attemptOf, counted } from '../course/terms.ts';
import { asGradescope, faultAsGradescope, type Counted } from '../grader/results.ts';
import { ANONYMOUS } from '../grader/student-folder.ts';
import type { Assignment, Job } from './assignment.ts';

const time = z.string().transform(Date.parse).pipe(z.number());
const text = z.coerce.string().nullish();

const metadata = z.object({
  created_at: time.default(Date.now),
  users: z.array(z.object({ email: text, sid: text })).default([]),
  previous_submissions: z
    .array(z.object({ submission_time: time, results: z.unknown().optional() }))
    .default([]),
});

/** A fault's results have none, and so cost no attempt. */
const graded = z.object({ extra_data: z.object({ automatic: z.number() }) });

export function gradescopeJob(root: string, assignment: Assignment, most: number): Job {
  const path = join(root, 'submission_metadata.json');
  // Gradescope's own way to try an autograder by hand gives it none.
  const {
    created_at: received,
    users,
    previous_submissions: previous,
  } = metadata.parse(existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});
  const { rules, slipDays, students } = assignment;
  const names = users.flatMap(({ email, sid }) => {
    const known =
      students.find(({ id }) => id === sid) ??
      students.find((each) => email && each.email.toLowerCase() === email.toLowerCase());
    return [known?.id, sid, email].filter((name): name is string => Boolean(name));
  });
  const team = names.flatMap((name) => teamOf(rules, name));

  const earlier = previous.flatMap(({ submission_time: when, results }): Attempt[] => {
    const score = graded.safeParse(results).data?.extra_data.automatic;
    if (score === undefined || when >= received) return [];
    return [{ student: '', received: when, status: 'graded', score }];
  });
  const count = (attempts: Attempt[]): Counted =>
    counted(attempts, rules, { team, slipDays, most });

  /** The newest submission's score is the one that Gradescope keeps, so it carries the earlier ones'. */
  const ungraded = (results: { output: string }, otherwise: object): object => {
    if (earlier.length === 0) return { ...results, ...otherwise };
    const { score, why } = count(earlier);
    return { ...results, score, output: `${results.output}\nYour earlier work stands. ${why}` };
  };
  return {
    folder: join(root, 'submission'),
    names: names.length > 0 ? names : [ANONYMOUS],
    results: (shown) => ({
      ...asGradescope(shown, count([...earlier, attemptOf(shown, received)])),
      stdout_visibility: 'after_published',
    }),
    refusal: (output) => {
      const results = { output, output_format: 'text', extra_data: { status: 'unreadable' } };
      return ungraded(results, { score: 0 });
    },
    fault: (cause) => ungraded(faultAsGradescope(cause), {}),
  };
}
