// SPDX-License-Identifier: BSD-2-Clause
// What vetting refuses, and what a key factory saves when a machine is lost.
import { createHash } from 'node:crypto';
import type { Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import { notesOf, type Evidence, type Scenario } from '../common/checks/index.ts';
import { REFEREE } from './checks/cloud.ts';
import { factory } from './checks/factory.ts';
import { trialsOf } from './checks/judge.ts';
import { deedOf, groupOf, type Group } from './view/deeds.ts';
import { openedIn, type Opened } from './view/trials.ts';

type Source = 'start' | undefined;

const seedOf = (label: string): Buffer => createHash('sha256').update(label).digest();
const draw = (label: string, limit: number): number => seedOf(label).readUInt32LE() % limit;

/** Part 2's three boots. evidenceFor() alone gives only the last. */
async function factoryBoots(source: Source): Promise<Evidence[]> {
  const [scenario] = factory(draw, seedOf) as [Required<Scenario>];
  const earlier: Evidence[] = [];
  const stage: Scenario = {
    ...scenario,
    before: (play) =>
      scenario.before(async (each) => {
        const evidence = await play(each);
        earlier.push(evidence);
        return evidence;
      }),
  };
  const last = await evidenceFor('sovereign', 'recovery', { source, stage });
  return [...earlier, last];
}

function accepted(name: string, boots: Evidence[], group: Group, source: Source): Figure {
  const bad = trialsOf(boots).filter(
    (trial) => groupOf(trial.name) === group && deedOf(trial.name).hostile,
  );
  return {
    name: `${name}, ${source ?? 'solution'}`,
    value: bad.filter(({ answer }) => answer?.granted).length,
    unit: `of ${bad.length}`,
    ...(source === 'start' ? { least: 1 } : { most: 0 }),
  };
}

function openedOn(boot: Evidence | undefined): Opened {
  const opened = openedIn(notesOf(boot?.events ?? [], REFEREE));
  if (!opened) throw new Error('the service never came to its records.');
  return opened;
}

function* recovered([, first, second]: Evidence[]): Generator<Figure> {
  const [a, b] = [openedOn(first), openedOn(second)];
  const [unit, all] = [`of ${a.records}`, a.records];
  yield { name: 'records on A, sealing key', value: a.byMachine, unit, least: all };
  yield { name: 'records on B, sealing key', value: b.byMachine, unit, most: 0 };
  yield { name: 'records on B, key factory', value: b.byFactory, unit, least: all };
}

export default async function* sovereign(): AsyncGenerator<Figure> {
  for (const source of ['start', undefined] as const) {
    const vetting = await evidenceFor('sovereign', 'forged', { source });
    yield accepted('bad quotes issued', [vetting], 'quote', source);
    const boots = await factoryBoots(source);
    yield accepted('bad quotes accepted', boots, 'peer', source);
    if (source === undefined) yield* recovered(boots);
  }
}
