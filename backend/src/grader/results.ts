// SPDX-License-Identifier: BSD-2-Clause
// A grade as people read it, and as Gradescope's results.json.
import type { Grade, GradedCheck } from './grade.ts';

const scoreOf = (check: GradedCheck): number => (check.passed ? check.points : 0);

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

const nameOf = ({ half, title }: GradedCheck): string => `${half}: ${title}`;

function feedbackOf({ feedback, trace }: GradedCheck): string {
  return trace === undefined ? feedback : `${feedback}\nTrace: ${trace}`;
}

function summaryOf({ checks, lab, student, nonce, traces, provenance }: Grade): string {
  const most = sum(checks.map(({ points }) => points));
  return [
    `Score: ${sum(checks.map(scoreOf))} of ${most} (${lab}, student ${student}, nonce ${nonce})`,
    `Submission ${provenance.submission}, lab ${provenance.lab_version}, kit ${provenance.kit_version}`,
    ...(traces === undefined ? [] : [`Traces: ${traces}`]),
  ].join('\n');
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

export function asText(grade: Grade): string {
  return `${checksAsText(grade.checks)}\n\n${summaryOf(grade)}`;
}

export function asGradescope(grade: Grade) {
  const { lab, student, nonce, traces, checks, provenance } = grade;
  return {
    score: sum(checks.map(scoreOf)),
    output: summaryOf(grade),
    output_format: 'text',
    extra_data: { status: 'graded', lab, student, nonce, ...provenance, traces },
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
