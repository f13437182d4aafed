// SPDX-License-Identifier: BSD-2-Clause
// Two runs side by side, at their first difference.
import { useEffect, useMemo, useState } from 'react';
import { compare } from '../../trace/src/compare.ts';
import { comparisonTable } from '../../trace/src/views/lists.ts';
import { memoryMap, memoryTable } from '../../trace/src/views/memory.ts';
import type { Address } from './address.ts';
import { runFromFile, runFromLab, type Run } from './machine/run.ts';
import { FileButton } from './parts/file-button.tsx';
import { Panel } from './parts/panel.tsx';
import { TableView } from './parts/table.tsx';
import { messageOf } from './server.ts';

const SIDES = [0, 1] as const;
const TITLES = ['First run', 'Second run'] as const;

interface Props {
  address: Address;
  hidden: boolean;
  onShow: (run: Run, seq: number) => void;
}

export function Compare({ address: { view, lab, trace, other }, hidden, onShow }: Props) {
  const [runs, setRuns] = useState<(Run | undefined)[]>([]);
  const [problem, setProblem] = useState('');
  const comparison = useMemo(
    () => runs[0] && runs[1] && compare(runs[0].history, runs[1].history),
    [runs],
  );
  const fail = (error: unknown): void => setProblem(messageOf(error));

  useEffect(() => {
    if (view === 'compare' && lab && trace && other)
      Promise.all([runFromLab(lab, trace), runFromLab(lab, other)]).then(setRuns, fail);
  }, [view, lab, trace, other]);

  function open(side: 0 | 1, file: File): void {
    setProblem('');
    runFromFile(file, file.name).then(
      (run) => setRuns((old) => (side === 0 ? [run, old[1]] : [old[0], run])),
      fail,
    );
  }

  function sideOf(side: 0 | 1, run: Run | undefined) {
    if (!run || !comparison)
      return <p className="muted">{run?.name ?? 'Open a trace, or press Compare in a lab.'}</p>;
    const steps = comparison.steps[side];
    const parting = steps[comparison.difference ?? -1];
    return (
      <>
        {run.warnings.map((warning) => (
          <p key={warning} className="alarm">
            {warning}
          </p>
        ))}
        <TableView
          name="sentences"
          table={comparisonTable(run.name, run.history, steps, comparison)}
          onPick={(seq) => onShow(run, seq)}
        />
        {parting !== undefined && (
          <TableView table={memoryTable(memoryMap(run.history.stateAt(parting)))} />
        )}
      </>
    );
  }

  return (
    <div className="compare-view" hidden={hidden}>
      <p className="lead" role="status">
        {problem ? (
          <b className="alarm">{problem}</b>
        ) : (
          'Calls, windows, signals, denials and the lives of enclaves are compared, in order. Pick a row to see that run there.'
        )}
      </p>
      {SIDES.map((side) => (
        <Panel
          key={side}
          name=""
          title={TITLES[side]}
          note={
            <FileButton
              label={`Open the ${TITLES[side].toLowerCase()}…`}
              onFile={(file) => open(side, file)}
            />
          }
        >
          {sideOf(side, runs[side])}
        </Panel>
      ))}
    </div>
  );
}
