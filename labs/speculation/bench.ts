// SPDX-License-Identifier: BSD-2-Clause
// NDA's six policies on the model core: which attacks each stops, and what it costs.
import { notesOf } from '../../backend/src/grader/evidence.ts';
import { percent, type Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import { cpiOf, resultsOf } from './view/notes.ts';
import { ATTACKS, POLICIES, shouldStop, UNPROTECTED } from './view/table.ts';

export default async function* speculation(): AsyncGenerator<Figure> {
  const notes = notesOf((await evidenceFor('speculation', 'full')).events, 'device');
  const unprotected = resultsOf(notes, UNPROTECTED);
  yield {
    name: 'leaks with no policy',
    value: unprotected.filter(({ outcome }) => outcome === 'leak').length,
    unit: 'attacks',
    least: ATTACKS.length,
  };

  const mismatches = POLICIES.flatMap((policy, number) => {
    const results = resultsOf(notes, number);
    return ATTACKS.filter(
      (_, trial) => results[trial]?.outcome !== (shouldStop(policy, trial) ? 'no leak' : 'leak'),
    );
  });
  yield {
    name: 'outcomes unlike Table 6.2',
    value: mismatches.length,
    unit: 'mismatches',
    most: 0,
    note: `of ${POLICIES.length} policies by ${ATTACKS.length} attacks`,
  };

  yield { name: 'model core, no policy', value: cpiOf(unprotected), unit: 'cycles/instr' };
  for (const [number, { id, thesisOverhead }] of POLICIES.entries())
    yield {
      name: `model's cost, ${id}`,
      value: percent(cpiOf(resultsOf(notes, number)) / cpiOf(unprotected)),
      unit: '%',
      note: `the thesis's figure, on gem5 with SPEC CPU 2017, is ${thesisOverhead}%`,
    };
}
