// SPDX-License-Identifier: BSD-2-Clause
// A run or a grade, as the page shows it.
import type { Grade } from '../grader/grade.ts';
import type { Practice } from '../grader/practice.ts';
import { earnedIn, mostIn, nameOf } from '../grader/results.ts';
import type { Report } from './lab-api.ts';

export function reportOfRun(title: string, practice: Practice, traces: string[]): Report {
  const { compiled, compiler, output, console: log, checks, others = [] } = practice;
  return {
    title: compiled
      ? title + (others.length > 0 ? `; a grade has ${others.length} more checks` : '')
      : 'It did not compile',
    time: Date.now(),
    log: [compiler, output, log].filter(Boolean).join('\n'),
    checks: checks.map(({ title: name, passed, points, feedback }) => ({
      name,
      passed,
      points,
      feedback,
      trace: traces[0],
    })),
    traces: compiled ? traces : [],
  };
}

/** `rename` gives the name by which the page can ask for one of the grade's traces. */
export function reportOfGrade(
  grade: Grade,
  time: number,
  rename: (trace: string) => string,
): Report {
  const checks = grade.checks.map((check) => {
    const { passed, points, feedback, trace } = check;
    return { name: nameOf(check), passed, points, feedback, trace: trace && rename(trace) };
  });
  return {
    title: `Score: ${earnedIn(grade)} of ${mostIn(grade)}`,
    time,
    log: '',
    checks,
    traces: [],
  };
}
