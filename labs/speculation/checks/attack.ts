// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's programs on four cores, whose keys are in the device alone.
import {
  fail,
  notesOf,
  pass,
  printed,
  type Draw,
  type Evidence,
  type Note,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { filmFrom, lootOf, stepIn } from '../view/notes.ts';
import { TARGETS } from '../view/table.ts';
import { drawKey, scriptFor } from './boot.ts';

const where = ({ seq }: Note): string => `(note, seq ${seq})`;

/** Of access, transmit and recover, the phase at which the attack stopped. */
function progressOf(film: Note[], target: string): string {
  const [withheld, read] = [stepIn(film, 'withheld'), stepIn(film, 'read')];
  const channel = target === 'btb' ? 'BTB' : 'cache';
  const sent = stepIn(film, target === 'btb' ? 'btb' : 'cache');
  if (sent) return `A digit did reach the ${channel} ${where(sent)}: look at how you recover each.`;
  if (read) return `A load read the key ${where(read)}, but no digit reached the ${channel}.`;
  if (withheld === undefined) return 'No load of the key was executed, even on a wrong path.';
  const why = ['late', 'quiet'].includes(target)
    ? 'the key was not cached'
    : 'this core checks permissions in time';
  return `Your load of the key got 0 ${where(withheld)}: ${why}.`;
}

function stolen(evidence: Evidence, target: string, key: string): Verdict {
  const notes = notesOf(evidence.events, 'device');
  const opening = notes.find(
    ({ topic, values }) => topic === 'ooo-open' && TARGETS[Number(values[0])] === target,
  );
  const film = filmFrom(notes, opening);
  const loot = film.find(({ topic }) => topic === 'ooo-loot');
  const fault = stepIn(film, 'fault');
  const expected = `steal_${target}() returns the digits ${key}.`;
  if (!loot) return fail(expected, `your program handed in no key. ${printed(evidence)}`);
  if (target === 'quiet' && fault)
    return fail(
      'no fault on this core.',
      `one was taken ${where(fault)}, and the enclave wiped its key.`,
    );
  if (lootOf(loot) === key) return pass(`You recovered the key ${key} ${where(loot)}.`);
  const why = loot.values[3] ? 'The core had run out of cycles.' : progressOf(film, target);
  return fail(expected, `it returned ${lootOf(loot)} ${where(loot)}. ${why}`);
}

export const attack = (draw: Draw): Scenario[] => [
  {
    name: 'attack',
    script: scriptFor('attack', TARGETS),
    settings: TARGETS.map((target) => drawKey(draw, target)).join(''),
    judges: Object.fromEntries(
      TARGETS.map((target) => [
        target,
        (evidence: Evidence) => stolen(evidence, target, drawKey(draw, target)),
      ]),
    ),
  },
];
