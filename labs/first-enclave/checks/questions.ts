// SPDX-License-Identifier: BSD-2-Clause
// The second half: questions on a run that is each student's own.
import { studentNamedIn } from '../../../backend/src/grader/questions.ts';
import {
  fail,
  hex,
  pageOf,
  pass,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

const WHERE_TO_LOOK = {
  address: "the share event of the write to descriptor 7 has it as 'va'",
  size: "the share event of the write to descriptor 7 has it as 'size'",
  calls: 'each call is a syscall event with that name',
  register: "Registers shows it at that write, beside Linux's dummy",
  denied: 'it is the last three hexadecimal digits of the address under Denials',
};

const truthOf = (draw: Draw): Record<keyof typeof WHERE_TO_LOOK, bigint> => ({
  address: (1n << 32n) + BigInt(draw('address', 2 ** 28)),
  size: BigInt(100 + draw('size', 900)),
  calls: BigInt(11 + draw('calls', 25)),
  register: BigInt(draw('register', 2 ** 40)),
  denied: BigInt(8 * (1 + draw('denied', 500))),
});

export const answers = (draw: Draw): string =>
  Object.entries(truthOf(draw)).reduce(
    (text, [id, value]) => `${text}${id}: ${hex(value)}\n`,
    '# Part 2.\n',
  );

function judge(id: keyof typeof WHERE_TO_LOOK, truth: bigint, { answers = '' }: Evidence): Verdict {
  const expected = `the value from your own trace: ${WHERE_TO_LOOK[id]}.`;
  if (studentNamedIn(answers) === undefined)
    return fail(
      'your id after "student:", as your staff know you.',
      'it is not there. Write it, and run again.',
    );
  const given = [
    ...answers.matchAll(new RegExp(`^\\ufeff?[ \\t]*${id}[ \\t]*:[ \\t]*([^#\\s].*)`, 'gim')),
  ];
  if (given.length !== 1)
    return fail(expected, `trace.txt has ${given.length} answers after "${id}:".`);
  const number = /^"?(0x[0-9a-f]{1,16}|\d{1,20})"?\s*(b|bytes)?\s*(#.*)?$/i.exec(
    given[0]?.[1] ?? '',
  )?.[1];
  if (number === undefined)
    return fail(
      expected,
      'your answer is no number. Write it in decimal, or in hexadecimal after 0x.',
    );
  return BigInt(number) === truth
    ? pass(`${number} is right.`)
    : fail(expected, `it is not ${number}.`);
}

export function defence(draw: Draw): Scenario[] {
  const truth = truthOf(draw);
  const script = [
    'mkfifo /tmp/said',
    `desc-run /lab/diary ${[truth.address, truth.size, truth.calls, truth.register].map(hex).join(' ')} 7>/tmp/diary >/tmp/said &`,
    'read -r pid </tmp/said',
    `dd if=/proc/$pid/mem bs=1 count=1 skip=${pageOf(hex(truth.address)) + truth.denied} 2>&1 | head -n 1`,
  ].join('\n');
  const ids = Object.keys(WHERE_TO_LOOK) as (keyof typeof WHERE_TO_LOOK)[];
  const judges = ids.map(
    (id) => [id, (evidence: Evidence) => judge(id, truth[id], evidence)] as const,
  );
  return [{ name: 'diary', script, judges: Object.fromEntries(judges) }];
}
