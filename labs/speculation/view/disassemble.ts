// SPDX-License-Identifier: BSD-2-Clause
// An instruction of start/isa.h, as text.

const SIGNS = ['+', '&', '^', '<<', '*'];

export function disassemble(word: bigint): string {
  const byte = (at: number): number => Number((word >> BigInt(8 * at)) & 255n);
  const [op, d, a, b] = [byte(0), `R${byte(1)}`, `R${byte(2)}`, `R${byte(3)}`];
  const n = BigInt.asIntN(32, word >> 32n);
  const plusN = (register: string): string =>
    register === 'R0' ? `${n}` : n === 0n ? register : `${register} + ${n}`;
  if (op === 1 && a === 'R0') return `${d} = ${plusN(b)}`;
  const byOp = [
    'halt',
    ...SIGNS.map((sign) => `${d} = ${a} ${sign} ${plusN(b)}`),
    `${d} = load [${plusN(a)}]`,
    `${d} = special`,
    `${d} = clock`,
    `store [${plusN(a)}] = ${b}`,
    `flush [${plusN(a)}]`,
    `if ${a} < ${b} goto ${n}`,
    `if ${a} >= ${b} goto ${n}`,
    `jump ${a}`,
    `goto ${n}`,
    `call ${n}`,
    'return',
  ];
  return byOp[op] ?? 'halt';
}
