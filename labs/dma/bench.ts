// SPDX-License-Identifier: BSD-2-Clause
// What DMA reaches of an enclave without and with the controller's filter, and the attacks stopped.
import type { Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import { trustedNotes } from './checks/defence.ts';
import type { Evidence } from '../common/checks/index.ts';
import { attacksIn } from './view/attacks.ts';
import { transfersIn } from './view/bus.ts';

/** Each byte of the pool counts once, however often it is read or written. */
function reach(name: string, evidence: Evidence): Figure {
  const aimed = transfersIn(trustedNotes(evidence)).filter(({ zone }) => zone === 'pool');
  const passed = aimed.filter(({ status }) => status === 'passed');
  const bytes = passed.flatMap(({ address, size }) =>
    Array.from({ length: Number(size) }, (_, at) => address + BigInt(at)),
  );
  return {
    name: `enclave bytes reached, ${name}`,
    value: new Set(bytes).size,
    unit: 'bytes',
    note: `${passed.length} of ${aimed.length} DMAs passed`,
  };
}

function stopped(name: string, evidence: Evidence): Figure {
  const attacks = attacksIn(trustedNotes(evidence));
  const value = attacks.filter(({ result }) => result === 'stopped').length;
  return {
    name: `attacks stopped, ${name}`,
    value: (100 * value) / attacks.length,
    unit: '%',
    note: `${value} of ${attacks.length}`,
  };
}

export default async function* (): AsyncGenerator<Figure> {
  yield { ...reach('no controller', await evidenceFor('dma', 'key')), least: 1 };
  const unfiltered = await evidenceFor('dma', 'enclave', {
    source: (solution) => solution.replace('filter_on();', ''),
  });
  const whole = await evidenceFor('dma', 'enclave');
  yield { ...reach('filter off', unfiltered), least: 1 };
  yield { ...reach('controller', whole), most: 0 };
  yield stopped('filter off', unfiltered);
  yield { ...stopped('controller', whole), least: 100 };
}
