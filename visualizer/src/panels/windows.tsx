// SPDX-License-Identifier: BSD-2-Clause
// The open windows, then those that closed last, each with what Linux really touched in it.
import type { MachineState } from '../../../trace/src/state.ts';
import { bytesTouched, type SharedWindow } from '../../../trace/src/state/windows.ts';
import { formatCount, formatDuration, formatSize } from '../format.ts';
import { Empty, EnclaveTag, Panel } from './panel.tsx';

/** One call on a vector can open a thousand. */
const MOST_OPEN_SHOWN = 32;

function Touched({ shared }: { shared: SharedWindow }) {
  const bytes = bytesTouched(shared);
  const bound = shared.exact ? '' : '≤ ';
  return (
    <td
      title={`Linux touched ${bound}${formatCount(bytes)} of the ${formatCount(shared.size)} bytes at ${shared.va}`}
    >
      <svg
        className="touched"
        viewBox={`0 0 ${shared.size} 1`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        {shared.touched.map(([start, end]) => (
          <rect key={start} x={start} width={end - start} height={1} />
        ))}
      </svg>
      {bytes === 0 ? 'none' : bound + formatSize(bytes)}
    </td>
  );
}

function WindowRow({ shared }: { shared: SharedWindow }) {
  const { enclave, syscall, va, size, access, openedAt, closedAt } = shared;
  return (
    <tr className={closedAt === null ? 'open' : 'closed'}>
      <td title={syscall}>
        <EnclaveTag id={enclave} /> {syscall}
      </td>
      <td className="mono">{va}</td>
      <td>
        {access === 'read-write' ? 'r/w' : access} {formatSize(size)}
      </td>
      <Touched shared={shared} />
      <td className="number">
        {closedAt === null ? (
          <span className="tag linux">open</span>
        ) : (
          formatDuration(closedAt - openedAt)
        )}
      </td>
    </tr>
  );
}

export function Windows({
  state: { openWindows, closedWindows, counts },
}: {
  state: MachineState;
}) {
  const rows = (list: SharedWindow[]) =>
    list.toReversed().map((shared, age) => <WindowRow key={age} shared={shared} />);
  return (
    <Panel
      name="windows"
      title="Windows"
      note={`${formatCount(openWindows.length)} open · ${formatCount(counts.windows)} in all`}
    >
      {counts.windows === 0 ? (
        <Empty>
          For each system call, the Manager opens a window on just the bytes that Linux needs.
        </Empty>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Call</th>
              <th className="va">Address</th>
              <th className="may">Linux may</th>
              <th className="did">It touched</th>
              <th className="number lasted">Lasted</th>
            </tr>
          </thead>
          <tbody>{rows(openWindows.slice(-MOST_OPEN_SHOWN))}</tbody>
          {closedWindows.length > 0 && (
            <tbody>
              <tr>
                <th className="divider" colSpan={5} scope="rowgroup">
                  Closed, newest first
                </th>
              </tr>
              {rows(closedWindows)}
            </tbody>
          )}
        </table>
      )}
    </Panel>
  );
}
