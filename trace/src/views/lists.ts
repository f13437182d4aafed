// SPDX-License-Identifier: BSD-2-Clause
// The views that are plain lists: events, enclaves, denials, and two runs side by side.
import type { Comparison } from '../compare.ts';
import type { History } from '../history.ts';
import type { MachineState } from '../state.ts';
import type { Enclave } from '../state/enclaves.ts';
import { explain, explainDenial } from './explain.ts';
import { formatCount, formatSize } from './format.ts';
import { enclaveTag, tag, type Row, type Table } from './table.ts';

const STATES: Record<Enclave['state'], string> = {
  created: 'loading',
  running: 'running',
  killed: 'killed',
  destroyed: 'ended',
};

export function eventsTable(
  history: History,
  seqs: number[],
  current?: number,
  title = 'Events',
): Table {
  const rows = seqs.map((seq): Row => {
    const event = history.event(seq);
    const [sentence, guarantee = ''] = explain(event);
    const type = event.type === 'deny' ? tag('alarm', event.type) : event.type;
    return {
      seq,
      cells: [String(seq), String(event.hart), type, guarantee, sentence],
      mark: seq === current ? 'current' : undefined,
    };
  });
  return {
    title,
    columns: ['Seq', 'Hart', 'Type', 'At stake', 'What happened'],
    rows,
    empty: 'No event matches.',
  };
}

export function enclavesTable({ enclaves, endedEnclaves, regions }: MachineState): Table {
  const rows = [...endedEnclaves, ...enclaves]
    .reverse()
    .map(({ seq, id, name, pid, state, violation, threads }): Row => {
      const memory = regions.reduce(
        (sum, region) => sum + (region.enclave === id && region.pa ? region.size : 0),
        0,
      );
      const living =
        state === 'destroyed' ? ['–', '–'] : [String(threads.length), formatSize(memory)];
      const cells = [
        enclaveTag(id),
        name,
        violation ? tag('alarm', violation) : STATES[state],
        String(pid),
        ...living,
      ];
      return { seq, cells, mark: state === 'destroyed' ? 'past' : undefined };
    });
  return {
    title: 'Enclaves',
    note: `${enclaves.length} alive`,
    columns: ['Id', 'Program', 'State', 'PID', 'Threads', 'Memory'],
    rows,
    empty: 'desc-run PROGRAM starts one.',
  };
}

export function denialsTable({ denials, counts }: MachineState): Table {
  return {
    title: 'Denials',
    note: `${formatCount(counts.denials)} in all`,
    columns: ['Seq', 'What happened'],
    rows: denials.toReversed().map((denial) => ({
      seq: denial.seq,
      cells: [String(denial.seq), explainDenial(denial)[0]],
    })),
    empty: 'Nothing has been refused. Start an enclave, and try to read it with desc-peek PID.',
  };
}

/** One run's side of a comparison: a few events before the first difference, and more after. */
export function comparisonTable(
  title: string,
  history: History,
  steps: number[],
  { difference }: Comparison,
): Table {
  const at = difference ?? steps.length;
  const table = eventsTable(history, steps.slice(Math.max(0, at - 5), at + 8), undefined, title);
  if (difference === undefined) return { ...table, note: 'the runs agree' };
  const rows = table.rows.map((row): Row =>
    row.seq === steps[at] ? { ...row, mark: 'alarm' } : row,
  );
  return {
    ...table,
    rows,
    note:
      at < steps.length ? `first differs at event ${steps[at]}` : 'ends where the other goes on',
  };
}
