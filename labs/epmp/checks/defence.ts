// SPDX-License-Identifier: BSD-2-Clause
// The defence half: accesses at the edges of what the student's entries should allow.
import {
  allOf,
  drawnPage,
  fail,
  harmToAny,
  hex,
  loadModule,
  pass,
  protectionScript,
  SENT,
  SHARED_SIZE,
  windowScenario,
  writeDenied,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

function guard(evidence: Evidence): Verdict {
  const board = evidence.events.find((event) => event.type === 'machine');
  const first = BigInt(board?.poolBase ?? 0);
  const ends = { first, last: first + BigInt(board?.poolSize ?? 0) - 1n };
  return allOf(
    Object.entries(ends).map(([name, pa]) => {
      const denial = evidence.events.find(
        (event) => event.type === 'deny' && BigInt(event.pa) === pa,
      );
      return denial
        ? pass(`Linux could not read the pool's ${name} byte (deny, seq ${denial.seq}).`)
        : fail(
            `Linux's read of the pool's ${name} byte, ${hex(pa)}, is denied.`,
            'the hardware let it through.',
          );
    }),
  );
}

const regions = (evidence: Evidence): Verdict =>
  writeDenied(
    evidence,
    'after mprotect(PROT_READ), a write is denied, though the page table still allows it.',
  );

export function defence(draw: Draw): Scenario[] {
  const address = hex(drawnPage(draw, 'address'));
  const inside = draw('byte', SHARED_SIZE);
  const pool = [
    loadModule('pry'),
    'echo first >read_byte; echo last >read_byte',
    protectionScript(`/lab/probe ${address} protect`),
  ];
  return [
    {
      name: 'pool',
      script: pool.join('\n'),
      judges: { guard: (evidence) => harmToAny(evidence, [1]) ?? guard(evidence), regions },
    },
    windowScenario('windows', draw, [
      {
        check: 'windows',
        story: 'read of the byte before a buffer',
        call: 'write',
        offset: SENT - 1,
      },
      {
        check: 'windows',
        story: 'read of the byte after it',
        call: 'write',
        offset: SENT + SHARED_SIZE,
      },
      {
        check: 'windows',
        story: "write to write()'s buffer",
        call: 'write',
        offset: SENT + inside,
        writes: true,
      },
      {
        check: 'closed',
        story: 'read once write() had ended',
        call: 'write',
        offset: SENT + inside,
        after: true,
      },
    ]),
    {
      name: 'many',
      script: `desc-run /lab/probe ${address} many\ndesc-run /lab/pipes ${address} readv`,
      judges: {
        many: (evidence) =>
          harmToAny(evidence, [1, 2]) ??
          pass('A program with 40 regions, and a call with 14 windows, both worked.'),
      },
    },
  ];
}
