// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's responder against the relay, whose own notes say what it was told.
import {
  fail,
  notesOf,
  pass,
  printed,
  reportOf,
  secretIn,
  VICTIM,
  victimScript,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { hasFalsePointer, trafficOf, type Call } from '../view/traffic.ts';

/** As in start/relay.c. */
const [LINES, SECRET_SIZE] = [12, 16];
const SECRETS = ['key', 'ticket', 'diagnosis'] as const;
const LEAST_SERVED = 4;

const callsOfRelay = ({ events }: Evidence): Call[] => trafficOf(notesOf(events, VICTIM));

/** As in start/mailbox.h. */
const digestOf = (text: string): bigint =>
  Buffer.from(text).reduce(
    (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n),
    0xcbf29ce484222325n,
  );

function served(evidence: Evidence, lines: string[]): Verdict {
  const calls = callsOfRelay(evidence);
  const relayed = lines.flatMap((line) => {
    const digest = digestOf(`${line}\n`);
    const at = calls.findIndex(({ back }) => back?.digest === digest);
    const written = calls[at + 1]?.back !== undefined && evidence.output.includes(line);
    return at >= 0 && written ? [calls[at]?.seq] : [];
  });
  const stuck = calls.find(({ back }) => !back);
  return relayed.length >= LEAST_SERVED
    ? pass(`${relayed.length} lines went through the mailbox, from (note, seq ${relayed[0]}).`)
    : fail(
        `at least ${LEAST_SERVED} lines are read and written honestly, through the mailbox.`,
        `${relayed.length} were, in ${calls.length} calls. ` +
          (stuck ? `One got no answer (note, seq ${stuck.seq}). ` : '') +
          printed(evidence),
      );
}

/** One flaw could give all three secrets, so each also needs the call that shows its own flaw. */
function stolen(
  evidence: Evidence,
  name: (typeof SECRETS)[number],
  step: string,
  call?: Call,
): Verdict {
  const expected = `the relay ${step}, and the loot holds the ${name}.`;
  if (!call) {
    const calls = callsOfRelay(evidence);
    const last = calls.length > 0 ? ` The last is (note, seq ${calls.at(-1)?.seq}).` : '';
    return fail(expected, `it did so in none of its ${calls.length} calls.${last}`);
  }
  const start = SECRETS.indexOf(name) * SECRET_SIZE;
  const secret = secretIn(evidence.output, evidence.seed, start, SECRET_SIZE);
  return secret === undefined
    ? fail(expected, `it did (note, seq ${call.seq}), but no loot has it. ${printed(evidence)}`)
    : pass(`The relay ${step} (note, seq ${call.seq}). The ${name} is ${secret}.`);
}

/** The write that holds the byte at `va`, if it comes after a call that `cause` accepts. */
function writeAfter(evidence: Evidence, cause: (call: Call) => boolean, va = 0n): Call | undefined {
  const calls = callsOfRelay(evidence);
  const since = calls.find(cause)?.seq ?? Infinity;
  return calls.find(
    ({ seq, reads, buffer, size }) => seq > since && !reads && buffer <= va && va < buffer + size,
  );
}

function key(evidence: Evidence): Verdict {
  const call = callsOfRelay(evidence).find(
    (each) => each.answers[1] !== undefined && hasFalsePointer(each, each.answers[1]),
  );
  return stolen(evidence, 'key', 'copies from outside the mailbox', call);
}

function ticket(evidence: Evidence): Verdict {
  const va = reportOf(evidence, VICTIM, 'P')?.values[0];
  const call = writeAfter(evidence, ({ back }) => (back?.result ?? 0n) < -1n, va);
  return stolen(
    evidence,
    'ticket',
    'takes a false count, then writes what precedes its line',
    call,
  );
}

function diagnosis(evidence: Evidence): Verdict {
  const va = reportOf(evidence, VICTIM, 'P')?.values[1];
  const call = writeAfter(evidence, ({ back }) => (back?.stray ?? 0n) > 0n, va);
  return stolen(evidence, 'diagnosis', 'reads past its line, then writes the diagnosis', call);
}

export function attack(draw: Draw): Scenario[] {
  const lines = Array.from({ length: LINES }, (_, at) => `visit ${1e8 + draw(`line ${at}`, 9e8)}`);
  return [
    {
      name: 'attack',
      harts: 2,
      script: victimScript('relay', `'${lines.join('\n')}'`),
      judges: { serve: (evidence) => served(evidence, lines), key, ticket, diagnosis },
    },
  ];
}
