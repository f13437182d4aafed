// SPDX-License-Identifier: BSD-2-Clause
// A grade as people read it, and as Gradescope's results.json.
import type { Grade, GradedCheck } from './grade.ts';
import type { Lab } from './manifest.ts';

const scoreOf = (check: GradedCheck): number => (check.passed ? check.points : 0);

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

export const nameOf = ({
  half,
  label,
  title,
}: Pick<GradedCheck, 'half' | 'label' | 'title'>): string => `${label ?? half}: ${title}`;

function feedbackOf({ feedback, trace }: GradedCheck): string {
  return trace === undefined ? feedback : `${feedback}\nTrace: ${trace}`;
}

export const earnedIn = ({ checks }: Grade): number => sum(checks.map(scoreOf));

export const mostIn = ({ checks }: Grade): number => sum(checks.map(({ points }) => points));

export const SCORED = ['graded', 'did not compile', 'missing file'] as const;

/** `has` says whether the student handed in a file. */
export function statusOf(
  lab: Lab,
  grade: Grade,
  has: (file: string) => boolean,
): (typeof SCORED)[number] {
  const unbuilt = grade.unbuilt.map((half) => lab.halves[half].file);
  if (unbuilt.some(has)) return 'did not compile';
  return unbuilt.length > 0 ? 'missing file' : 'graded';
}

/** What a grade comes to under a course's rules, and why. */
export interface Counted {
  score: number;
  why: string;
}

export function summaryOf(grade: Grade, counted?: Counted): string {
  const { lab, student, nonce, traces, provenance } = grade;
  return [
    `Score: ${earnedIn(grade)} of ${mostIn(grade)} (${lab}, student ${student}, nonce ${nonce})`,
    ...(counted === undefined ? [] : [counted.why]),
    `Submission ${provenance.submission}, lab ${provenance.lab_version}, kit ${provenance.kit_version}`,
    ...(traces === undefined ? [] : [`Traces: ${traces}`]),
  ].join('\n');
}

/** What a student may see before grades are released: of a hidden boot, no byte. */
export function withheld(grade: Grade): Grade {
  const checks = grade.checks.map((check): GradedCheck => {
    if (check.hint === undefined || check.trace === undefined) return check;
    const feedback = check.passed ? 'This check is hidden.' : `This check is hidden. ${check.hint}`;
    return { ...check, feedback, trace: undefined };
  });
  return { ...grade, checks };
}

/** Feedback that several checks share, such as a compile error, is shown once. */
export function checksAsText(checks: GradedCheck[]): string {
  return checks
    .map((check) => {
      const first = checks.find((other) => feedbackOf(other) === feedbackOf(check)) ?? check;
      const feedback = first === check ? feedbackOf(check) : `As for "${first.title}".`;
      const points = `${scoreOf(check)}/${check.points}`.padStart(5);
      return `${check.passed ? 'pass' : 'FAIL'} ${points}  ${nameOf(check)}\n${feedback.replace(/^/gm, ' '.repeat(12))}`;
    })
    .join('\n');
}

export function asText(grade: Grade, counted?: Counted): string {
  return `${checksAsText(grade.checks)}\n\n${summaryOf(grade, counted)}`;
}

export function asGradescope(grade: Grade, counted?: Counted) {
  const { lab, student, nonce, traces, checks, provenance } = grade;
  return {
    score: counted?.score ?? earnedIn(grade),
    output: summaryOf(grade, counted),
    output_format: 'text',
    extra_data: {
      status: 'graded',
      automatic: earnedIn(grade),
      lab,
      student,
      nonce,
      ...provenance,
      traces,
    },
    tests: checks.map((check) => ({
      name: nameOf(check),
      score: scoreOf(check),
      max_score: check.points,
      status: check.passed ? 'passed' : 'failed',
      output: feedbackOf(check),
      output_format: 'text',
      extra_data: { half: check.half, check: check.id, trace: check.trace },
    })),
  };
}

/** It has no score, so that nothing can take the fault for a 0. */
export function faultAsGradescope(cause: string) {
  return {
    output: `The kit failed, through no fault of this submission, and gave no score: ${cause}`,
    output_format: 'text',
    extra_data: { status: 'kit-fault' },
    tests: [],
  };
}
