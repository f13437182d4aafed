// SPDX-License-Identifier: BSD-2-Clause
// Each student's standing in each lab. Slip days go to the labs in the order in which they are due.
import type { Student } from '../class/roster.ts';
import type { Lab } from '../grader/manifest.ts';
import {
  rounded,
  standingOf,
  teamOf,
  type Attempt,
  type Rules,
  type Standing,
} from './standing.ts';

export interface GradedLab {
  lab: Pick<Lab, 'id' | 'written'>;
  rules: Rules;
  /** Of its automatic checks. */
  points: number;
  attempts: Attempt[];
  /** By student: the rubric's marks, if staff have begun to give them. */
  marks?: Map<string, number>;
  /** By student: when the written part that has those marks was received, if that is known. */
  writtenAt?: Map<string, number>;
  /** By student: a share of the points that takes the place of whatever the rules give. */
  overrides?: Map<string, number>;
}

export interface Column {
  lab: string;
  weight: number;
  most: number;
  standings: Map<string, Standing>;
}

export const writtenPointsOf = ({ lab, rules, marks }: GradedLab): number =>
  rules.writtenPoints ?? (marks === undefined ? 0 : lab.written);

function columnOf(graded: GradedLab, slipDaysLeft: Map<string, number>): Column {
  const { lab, rules, points, marks } = graded;
  const writtenPoints = writtenPointsOf(graded);
  const byStudent = new Map<string, Attempt[]>();
  for (const each of graded.attempts)
    byStudent.set(each.student, [...(byStudent.get(each.student) ?? []), each]);

  const standings: Column['standings'] = new Map();
  for (const [id, left] of slipDaysLeft) {
    const team = teamOf(rules, id);
    const marked = [id, ...team].find((each) => marks?.has(each)) ?? id;
    const [mark, writtenAt] = [marks?.get(marked), graded.writtenAt?.get(marked)];
    const written = mark === undefined ? mark : rounded((mark / lab.written) * writtenPoints);
    const attempts = team.flatMap((each) => byStudent.get(each) ?? []);
    const standing = standingOf(attempts, rules, { team, slipDaysLeft: left, written, writtenAt });
    slipDaysLeft.set(id, left - standing.slipDays);
    const awaited = writtenPoints > 0 && written === undefined && standing.attempt !== undefined;
    const override = graded.overrides?.get(id);
    standings.set(id, {
      written,
      ...standing,
      ...(awaited && {
        status: 'written part not marked',
        score: undefined,
        cause: 'Give the written part its marks, even if they are 0.',
      }),
      ...(override !== undefined && {
        status: 'overridden',
        score: rounded(override * (points + writtenPoints)),
        cause: undefined,
      }),
    });
  }
  return { lab: lab.id, weight: rules.weight, most: points + writtenPoints, standings };
}

export function columnsOf(
  labs: GradedLab[],
  students: Pick<Student, 'id'>[],
  slipDays: number,
): Column[] {
  const left = new Map(students.map(({ id }) => [id, slipDays]));
  return labs.map((lab) => columnOf(lab, left));
}

/** A percentage, unless one of the student's labs has no score. */
export function totalOf(columns: Column[], student: string): number | undefined {
  let [earned, weights] = [0, 0];
  for (const { standings, weight, most } of columns.filter((column) => column.weight > 0)) {
    const score = standings.get(student)?.score;
    if (score === undefined) return undefined;
    earned += (weight * score) / most;
    weights += weight;
  }
  return weights === 0 ? undefined : rounded((100 * earned) / weights);
}
