// SPDX-License-Identifier: BSD-2-Clause
// What a student's attempts at one lab come to, under a course's rules. Every grading path asks here.
import { daysLate, shownTime } from './time.ts';

/** docs/course.md explains each. Times are milliseconds of UTC. */
export interface Rules {
  zone: string;
  weight: number;
  release?: number;
  due?: number;
  feedback?: number;
  graceMinutes: number;
  latePercent: number;
  attempt: 'best' | 'last';
  maxAttempts?: number;
  writtenPoints?: number;
  pairs: string[][];
  extensions: [id: string, until: number][];
}

/** Without a course file. */
export const PLAIN_RULES: Rules = {
  zone: 'UTC',
  weight: 1,
  graceMinutes: 0,
  latePercent: 100,
  attempt: 'best',
  pairs: [],
  extensions: [],
};

export interface Attempt {
  student: string;
  /** Its number, in a hosted class. */
  submission?: number;
  received?: number;
  status: string;
  /** Of the automatic checks. Without one, `cause` says why. */
  score?: number;
  cause?: string;
}

export interface Standing {
  status: string;
  /** With the written part, less any penalty. Without one, `cause` says why. */
  score?: number;
  cause?: string;
  /** The attempt that counts. */
  attempt?: Attempt;
  /** The written part's points in it. */
  written?: number;
  daysLate: number;
  slipDays: number;
  /** The percentage that lateness costs. */
  penalty: number;
}

export const rounded = (value: number): number => Math.round(value * 100) / 100;

export const teamOf = ({ pairs }: Rules, student: string): string[] =>
  pairs.find((pair) => pair.includes(student)) ?? [student];

/** With grace. One partner's extension is the other's too. */
export function deadlineOf(rules: Rules, team: string[]): number | undefined {
  if (rules.due === undefined) return undefined;
  const extended = rules.extensions.filter(([id]) => team.includes(id)).map(([, until]) => until);
  return Math.max(rules.due, ...extended) + rules.graceMinutes * 60_000;
}

export interface Circumstances {
  team: string[];
  slipDaysLeft: number;
  /** The written part's points. */
  written?: number;
  /** When that part was received. It adds nothing to an attempt that is fewer days late. */
  writtenAt?: number;
}

function standingBy(attempt: Attempt, rules: Rules, given: Circumstances): Standing {
  const deadline = deadlineOf(rules, given.team);
  const lateAt = (time?: number): number =>
    deadline === undefined ? 0 : daysLate(deadline, time ?? deadline, rules.zone);
  const late = lateAt(attempt.received);
  const written = lateAt(given.writtenAt) <= late ? given.written : 0;
  const covered = rules.latePercent === 0 ? 0 : Math.min(late, given.slipDaysLeft);
  const penalty = Math.min(100, (late - covered) * rules.latePercent);
  const score = rounded((((attempt.score ?? 0) + (written ?? 0)) * (100 - penalty)) / 100);
  // Slip days are not spent on work that earns nothing even so.
  const slipDays = score > 0 ? covered : 0;
  return { status: attempt.status, score, attempt, written, daysLate: late, slipDays, penalty };
}

/** `attempts` are the whole team's, in any order. */
export function standingOf(attempts: Attempt[], rules: Rules, given: Circumstances): Standing {
  const nothing = { daysLate: 0, slipDays: 0, penalty: 0 };
  const inOrder = attempts.toSorted((a, b) => (a.received ?? 0) - (b.received ?? 0));
  const scored = inOrder.filter(({ score }) => score !== undefined);
  const allowed = new Set(scored.slice(0, rules.maxAttempts));
  const standings = [...allowed].map((attempt) => standingBy(attempt, rules, given));

  // Work that is too late for any credit does not undo what came in time.
  const counted =
    rules.attempt === 'last'
      ? (standings.findLast(({ penalty }) => penalty < 100) ?? standings.at(-1))
      : standings.toSorted((a, b) => (b.score ?? 0) - (a.score ?? 0) || a.slipDays - b.slipDays)[0];

  // An attempt with no score uses none up, and while it might be the one that counts, none does.
  const since = rules.attempt === 'last' ? (counted?.attempt?.received ?? 0) : 0;
  const lastAllowed = scored[(rules.maxAttempts ?? Infinity) - 1]?.received ?? Infinity;
  const mightCount = (attempt: Attempt): boolean =>
    attempt.received === undefined ||
    (attempt.received >= since &&
      attempt.received <= lastAllowed &&
      (counted === undefined || standingBy(attempt, rules, given).penalty < 100));
  const open = inOrder.find((attempt) => attempt.score === undefined && mightCount(attempt));
  if (open !== undefined) return { ...nothing, status: open.status, cause: open.cause };
  return counted ?? { ...nothing, status: 'no submission', score: given.written ?? 0 };
}

const days = (count: number): string => `${count} ${count === 1 ? 'day' : 'days'}`;

/** For the student. */
export function explained(standing: Standing, rules: Rules, most: number): string {
  const { attempt, score, daysLate: late, slipDays, penalty } = standing;
  const when =
    attempt?.received === undefined ? '' : ` of ${shownTime(attempt.received, rules.zone)}`;
  const lateness = [
    late === 0 ? 'in time' : `${days(late)} late`,
    ...(slipDays > 0 ? [`with slip days for ${days(slipDays)}`] : []),
    ...(penalty > 0 ? [`less ${penalty}%`] : []),
  ];
  return `It counts as ${score} of ${most}: the ${rules.attempt} attempt${when}, ${lateness.join(', ')}.`;
}
