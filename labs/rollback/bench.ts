// SPDX-License-Identifier: BSD-2-Clause
// How many of the defence half's attempts get through the starting service, and the solution.
import { deviceKeyFor } from '../../backend/src/attestation/quote.ts';
import type { Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import { defence, OFFICE } from './checks/defence.ts';
import { errandsOf } from './checks/office.ts';
import { planFor, type Check, type Step } from './checks/plan.ts';
import type { Outcome } from './view/errands.ts';

const KINDS: Record<string, Check[]> = {
  rollbacks: ['list', 'revision'],
  replays: ['replay'],
  'silent upgrades': ['upgrade'],
};

// Draws of our own, so that the plan is known here.
const draw = (label: string, limit: number): number =>
  [...label].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % limit;
const seed = Buffer.alloc(32);
const stage = { script: defence(draw, () => seed)[0]?.script, deviceKey: deviceKeyFor(seed) };
const steps = planFor(draw).filter(({ errand }) => errand !== undefined);

async function* figuresOf(service: string, source?: 'start'): AsyncGenerator<Figure> {
  const errands = errandsOf(await evidenceFor('rollback', 'list', { source, stage }), OFFICE);
  const count = (isWanted: (step: Step) => boolean, outcome: Outcome) => {
    const wanted = steps.flatMap((step, at) => (isWanted(step) ? [errands[at]] : []));
    return [wanted.filter((asked) => asked?.outcome === outcome).length, wanted.length] as const;
  };
  for (const [kind, checks] of Object.entries(KINDS)) {
    const [value, tried] = count(
      ({ role, check }) => role === 'hostile' && checks.some((each) => each === check),
      'BREACH',
    );
    // One replay spoils a version, which the careless service does not even check.
    const least = kind === 'replays' ? tried - 1 : tried;
    const target = source === 'start' ? { least } : { most: 0 };
    yield { name: `${service}: ${kind} that get through`, value, unit: `of ${tried}`, ...target };
  }
  const [value, tried] = count(({ role }) => role === 'honest', 'DONE');
  yield { name: `${service}: honest errands done`, value, unit: `of ${tried}`, least: tried };
}

export default async function* (): AsyncGenerator<Figure> {
  yield* figuresOf('careless service', 'start');
  yield* figuresOf('TEE-Service');
}
