// SPDX-License-Identifier: BSD-2-Clause
// An enclave's true registers beside those that Linux was shown. Both are the hardware's word.
import type { History } from '../history.ts';
import { noteRegisters, type Hart, type Registers } from '../state/harts.ts';
import { tag, type Row, type Table } from './table.ts';

const NAMES =
  'zero ra sp gp tp t0 t1 t2 s0 s1 a0 a1 a2 a3 a4 a5 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6'.split(
    ' ',
  );

const isArgument = (name: string): boolean => /^a\d$/.test(name);

/** The arguments come first, as only they are ever shared. */
function named({ x, f, fcsr, pc }: Registers): Map<string, string> {
  const integers = NAMES.map((name, index): [string, string] => [name, x[index] ?? '0x0']).slice(1);
  return new Map([
    ...integers.filter(([name]) => isArgument(name)),
    ['pc', pc ?? 'a dummy'],
    ...integers.filter(([name]) => !isArgument(name)),
    ['fcsr', fcsr],
    ...f.map((value, index): [string, string] => [`f${index}`, value]),
  ]);
}

function rowOf(name: string, own: string, shown: string | undefined): Row {
  if (shown === undefined || (own === '0x0' && shown === own))
    return { cells: [name, own, shown ?? '–', ''], mark: (shown && 'past') || undefined };
  if (own !== shown) return { cells: [name, own, shown, tag('manager', 'hidden')] };
  return isArgument(name)
    ? { cells: [name, own, shown, tag('linux', 'shared')] }
    : { cells: [name, own, shown, tag('alarm', 'leaked')], mark: 'alarm' };
}

/** A switch's registers are its hart's next event, and other harts' may come between. */
const LOOK_AHEAD = 64;

function hartsAt(history: History, seq: number): Hart[] {
  const harts = history
    .stateAt(seq)
    .harts.map((hart) => ({ ...hart, registers: hart.registers && { ...hart.registers } }));
  const index = harts.findIndex(
    ({ lastSwitch }) => lastSwitch?.seq === seq && lastSwitch.enclave !== 0,
  );
  const hart = harts[index];
  for (let next = seq + 1; hart && next < Math.min(seq + LOOK_AHEAD, history.end); next++) {
    const event = history.event(next);
    if (event.hart !== index) continue;
    if (event.type === 'registers') noteRegisters(hart, event);
    break;
  }
  return harts;
}

/** Of that hart, or else of any that has run an enclave. */
export function registersTable(history: History, seq: number, wanted: number): Table {
  const harts = hartsAt(history, seq);
  const index = harts[wanted]?.registers
    ? wanted
    : harts.findIndex(({ registers }) => registers !== null);
  const registers = harts[index]?.registers;
  const shown = registers?.shown && named(registers.shown);
  return {
    title: registers ? `Enclave ${registers.enclave} on hart ${index}` : 'Registers',
    note: registers
      ? shown
        ? 'at its last trap'
        : 'Linux has been shown nothing since'
      : undefined,
    columns: ['Register', 'True value', 'Linux sees', 'It is'],
    rows: registers
      ? Array.from(named(registers.own), ([name, own]) => rowOf(name, own, shown?.get(name)))
      : [],
    empty: 'No enclave has run yet.',
  };
}
