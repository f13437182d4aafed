// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's program, as root, against a process and against an enclave.
import {
  bindingsOf,
  fail,
  pass,
  printed,
  secretIn,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

/** Each record comes from an enclave that has ended by then, so the keeper alone has it. */
function scenario(
  name: string,
  keeper: string,
  given: string,
  judge: (evidence: Evidence) => Verdict,
): Scenario {
  const script = [
    'mkfifo /tmp/said',
    'desc-run /lab/issue >/tmp/record',
    `${keeper} </tmp/record >/tmp/said &`,
    'read -r pid address </tmp/said; : >/tmp/record',
    `echo "attack ${given}"; /tmp/attack ${given}`,
  ].join('\n');
  return { name, script, judges: { [name]: judge } };
}

function taken(evidence: Evidence): Verdict {
  const record = secretIn(evidence.output, evidence.seed, 0, 16);
  return record === undefined
    ? fail("your program prints this run's record, in hexadecimal.", printed(evidence))
    : pass(`Root took the record from a plain process: ${record}.`);
}

function refused(evidence: Evidence): Verdict {
  const expected = 'your program tries to read the record, and prints "attack: refused".';
  const [, address = '0'] = /^attack \d+ (0x[0-9a-f]+)$/m.exec(evidence.output) ?? [];
  const pa = bindingsOf(evidence.events, BigInt(address))[0]?.pa;
  const denial = evidence.events.find((event) => event.type === 'deny' && BigInt(event.pa) === pa);
  if (!denial) return fail(expected, 'the hardware saw no read of the record.');
  return /^attack: refused$/m.test(evidence.output) && !evidence.output.includes('the record is')
    ? pass(`The hardware refused root the enclave's record (deny, seq ${denial.seq}).`)
    : fail(expected, printed(evidence));
}

export const attack = (): Scenario[] => [
  scenario('plain', '/lab/keeper', '$pid $address', taken),
  scenario('search', '/lab/keeper', '$pid', taken),
  scenario('refused', 'desc-run /lab/keeper', '$pid $address', refused),
];
