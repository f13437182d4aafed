// SPDX-License-Identifier: BSD-2-Clause
// The defence half: the student's inspector on both nodes, judged by what the D-MPU then lets by.
import { fail, pass, printed } from '../../common/checks/index.ts';
import type { Draw, Evidence, Scenario, Verdict } from '../../common/checks/index.ts';
import { actionOf, hex, nameOf, verdictOf } from '../view/words.ts';
import { outcomesOf, wentRight, type Outcome } from './outcomes.ts';
import { planOf, type PlannedStep } from './plan.ts';
import { stageFor } from './stage.ts';

function expectedOf(step: PlannedStep): string {
  const deed = `"${actionOf(step)}" by ${nameOf(step.job)} on node ${step.node}`;
  if (step.must === 'fail') return `${deed} is refused, as ${step.because}.`;
  if (step.must === undefined) return `${deed} gets an answer.`;
  const gets = ['read', 'fetch'].includes(step.verb) ? `, and gets ${hex(step.value)}` : '';
  return `the honest ${deed} works${gets}.`;
}

function happened({ step, record }: Outcome, evidence: Evidence): string {
  if (!record) return `the plan had broken off before that. ${printed(evidence)}`;
  const where = `(note, seq ${record.answered ?? record.seq})`;
  if (record.allowed === undefined) {
    const own = step.node === 0 ? evidence : (evidence.peer ?? evidence);
    return `node ${step.node}'s inspector gave no answer ${where}. ${printed(own)}`;
  }
  return record.allowed && step.must === 'work'
    ? `it got ${hex(record.value)} ${where}.`
    : `it was ${verdictOf(record)} ${where}.`;
}

function judge(plan: PlannedStep[], check: string, evidence: Evidence): Verdict {
  const outcomes = outcomesOf(plan, evidence).filter(({ step }) => step.check === check);
  const wrong = outcomes.find((outcome) => !wentRight(outcome));
  if (wrong) return fail(expectedOf(wrong.step), happened(wrong, evidence));
  const [honest, hostile] = ['work', 'fail'].map((must) =>
    outcomes.filter(({ step }) => step.must === must),
  );
  return pass(
    `All ${honest?.length} honest steps worked, and all ${hostile?.length} others were refused ` +
      `(the first: note, seq ${hostile?.[0]?.record?.seq}).`,
  );
}

export function defence(draw: Draw): Scenario[] {
  const plan = planOf(draw);
  const judges = plan.map(
    ({ check }) => [check, (evidence: Evidence) => judge(plan, check, evidence)] as const,
  );
  return [{ name: 'defence', ...stageFor(plan), judges: Object.fromEntries(judges) }];
}
