// SPDX-License-Identifier: BSD-2-Clause
// A course's rules for a grader that sees one lab, and no other lab's use of slip days.
import { causeOf, KitError } from '../errors.ts';
import type { Grade } from '../grader/grade.ts';
import { earnedIn, mostIn, type Counted } from '../grader/results.ts';
import { readCourse, rulesFor } from './course.ts';
import { explained, standingOf, teamOf, type Attempt, type Rules } from './standing.ts';
import { parseTime } from './time.ts';

export const isReleased = ({ feedback = Infinity }: Rules): boolean => Date.now() >= feedback;

export const attemptOf = (grade: Grade, received: number): Attempt => ({
  student: grade.student,
  received,
  status: 'graded',
  score: earnedIn(grade),
});

export function counted(
  attempts: Attempt[],
  rules: Rules,
  { team, slipDays, most }: { team: string[]; slipDays: number; most: number },
): Counted {
  const standing = standingOf(attempts, rules, { team, slipDaysLeft: slipDays });
  const notes = [
    explained(standing, rules, most),
    standing.slipDays > 0 && 'That holds if your earlier labs have left you those slip days.',
    attempts.length > (rules.maxAttempts ?? Infinity) &&
      `Only your first ${rules.maxAttempts} attempts count.`,
  ];
  return { score: standing.score ?? 0, why: notes.filter(Boolean).join(' ') };
}

/** For `grade --course`. */
export function termsOf(path: string, lab: string, receivedText?: string) {
  const course = readCourse(path);
  const rules = rulesFor(course, lab);
  let received = Date.now();
  try {
    if (receivedText !== undefined) received = parseTime(receivedText, rules.zone);
  } catch (error) {
    throw new KitError(`--received: ${causeOf(error)}.`);
  }
  return {
    private: course.private,
    released: isReleased(rules),
    count: (grade: Grade): Counted =>
      counted([attemptOf(grade, received)], rules, {
        team: teamOf(rules, grade.student),
        slipDays: course.slipDays,
        most: mostIn(grade),
      }),
  };
}
