// SPDX-License-Identifier: BSD-2-Clause
// What gets through the D-MPU under the careless inspector and under the solution, on one plan.
import { secretsOf } from '../../backend/src/grader/secrets.ts';
import type { Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import { outcomesOf, wentRight, type Outcome } from './checks/outcomes.ts';
import { planOf } from './checks/plan.ts';
import { stageFor } from './checks/stage.ts';
import { isAccess } from './checks/steps.ts';

const LAB = 'disaggregated';

function tally(name: string, outcomes: Outcome[], counts: (outcome: Outcome) => boolean): Figure {
  return { name, value: outcomes.filter(counts).length, unit: `of ${outcomes.length}` };
}

export default async function* figures(): AsyncGenerator<Figure> {
  const plan = planOf(secretsOf(Buffer.alloc(0), { lab: LAB, student: 'bench', nonce: '' }).draw);
  for (const source of ['start', undefined] as const) {
    const evidence = await evidenceFor(LAB, 'access', { source, stage: stageFor(plan) });
    const outcomes = outcomesOf(plan, evidence);
    const inspector = source ? 'careless' : 'solution';
    const through = (what: string, checks: string[], accesses: boolean): Figure => ({
      ...tally(
        `${inspector}, foreign ${what} let by`,
        outcomes.filter(
          ({ step }) =>
            step.must === 'fail' && checks.includes(step.check) && isAccess(step) === accesses,
        ),
        ({ record }) => record?.allowed === true,
      ),
      ...(source ? { least: 1 } : { most: 0 }),
    });
    yield through('accesses', ['access', 'sharing'], true);
    yield through('updates', ['update'], false);
    const honest = outcomes.filter(({ step }) => step.check === 'sharing' && step.must === 'work');
    yield {
      ...tally(`${inspector}, honest sharing that works`, honest, wentRight),
      ...(source ? { note: 'foreign writes spoil the rest' } : { least: honest.length }),
    };
  }
}
