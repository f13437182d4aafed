// SPDX-License-Identifier: BSD-2-Clause
// System calls, and the bytes that each shares with Linux.
import { toHex } from '../fields.ts';
import type { MachineState } from '../state.ts';
import type { Call } from '../state/calls.ts';
import { bytesTouched, type SharedWindow } from '../state/windows.ts';
import { bytesOf, describeCall } from './arguments.ts';
import { formatCount, formatDuration, formatResult, formatSize } from './format.ts';
import { enclaveTag, tag, type Row, type Table } from './table.ts';

/** One call on a vector can open a thousand. */
const MOST_WINDOWS_SHOWN = 32;
const BYTES_IN_A_ROW = 8;

const HANDLERS = {
  forwarded: tag('linux', 'Linux'),
  answered: tag('manager', 'Manager'),
  unsupported: tag('alarm', 'unsupported'),
};

const resultOf = ({ result }: Call): string =>
  result === 'pending' ? 'waiting' : result === 'none' ? '–' : formatResult(result);

export const windowsOf = (state: MachineState, call: Call): SharedWindow[] =>
  [...state.closedWindows, ...state.openWindows].filter((shared) => shared.call === call.seq);

/** The call that this hart last began or ended, or else the newest. */
export const callOn = ({ harts, calls }: MachineState, hart: number): Call | undefined =>
  calls.find(({ seq }) => seq === harts[hart]?.call) ?? calls.at(-1);

export function callLine(state: MachineState, call: Call): string {
  const outcome = call.result === 'pending' || call.result === 'none' ? '' : ` = ${resultOf(call)}`;
  return describeCall(call, windowsOf(state, call)) + outcome;
}

export function callsTable(state: MachineState): Table {
  return {
    title: 'System calls',
    note: `${formatCount(state.counts.calls)} in all, newest first`,
    columns: ['Of', 'Call', 'Served by', 'Result'],
    rows: state.calls.toReversed().map((call) => ({
      seq: call.seq,
      cells: [enclaveTag(call.enclave), call.name, HANDLERS[call.handling], resultOf(call)],
    })),
    empty: 'An enclave’s calls go to the Manager first, which passes most on to Linux.',
  };
}

function windowRow(shared: SharedWindow): Row {
  const { seq, enclave, syscall, size, access, openedAt, closedAt, exact } = shared;
  const touched =
    bytesTouched(shared) === 0 ? 'none' : (exact ? '' : '≤ ') + formatSize(bytesTouched(shared));
  const lasted = closedAt === null ? tag('linux', 'open') : formatDuration(closedAt - openedAt);
  const cells = [
    enclaveTag(enclave),
    syscall,
    `${access === 'read-write' ? 'r/w' : access} ${formatSize(size)}`,
    touched,
    lasted,
  ];
  return { seq, cells, mark: closedAt === null ? undefined : 'past' };
}

export function windowsTable({ openWindows, closedWindows, counts }: MachineState): Table {
  return {
    title: 'Windows',
    note: `${formatCount(openWindows.length)} open · ${formatCount(counts.windows)} in all`,
    columns: ['Of', 'Call', 'Linux may', 'Touched', 'Lasted'],
    rows: [...closedWindows, ...openWindows.slice(-MOST_WINDOWS_SHOWN)].reverse().map(windowRow),
    empty: 'For each call, the Manager opens a window on just the bytes that Linux needs.',
  };
}

function bytesTable(shared: SharedWindow): Table {
  const { va, size, access, openedAt, closedAt } = shared;
  const bytes = bytesOf(shared);
  const rows = Array.from({ length: Math.ceil(bytes.length / BYTES_IN_A_ROW) }, (_, row): Row => {
    const part = bytes.slice(row * BYTES_IN_A_ROW, (row + 1) * BYTES_IN_A_ROW);
    const digits = part.map((byte) => byte?.toString(16).padStart(2, '0') ?? '..').join(' ');
    const letters = part
      .map((byte = 0) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·'))
      .join('');
    return { cells: [toHex(BigInt(va) + BigInt(row * BYTES_IN_A_ROW)), digits, letters] };
  });
  const life = closedAt === null ? 'open' : `was open for ${formatDuration(closedAt - openedAt)}`;
  return {
    title: `Linux may ${access.replace('-', ' and ')} ${formatCount(size)} B`,
    note: bytes.length > 0 && bytes.length < size ? `${life} · the first ${bytes.length}` : life,
    columns: ['Address', 'Bytes', 'As text'],
    rows,
    empty:
      access === 'write'
        ? `It cannot read them, and has written none, at ${va}.`
        : `It has not been given them yet, at ${va}.`,
  };
}

export const bytesTables = (state: MachineState, call: Call): Table[] =>
  windowsOf(state, call).slice(0, MOST_WINDOWS_SHOWN).map(bytesTable);
