// SPDX-License-Identifier: BSD-2-Clause
// Draws one of trace/src/views' tables. A row that stands for an event leads to it.
import type { Cell, Row, Table } from '../../../trace/src/views/table.ts';

/** PyTorch has a thousand regions. The command line prints them all. */
const MOST_ROWS = 200;

const MARKS = {
  changed: ['▸', 'just changed'],
  revoked: ['▸', 'just revoked'],
  current: ['▸', 'at the cursor'],
  alarm: ['!', 'look here'],
};

const isCode = (cell: Cell): boolean =>
  typeof cell === 'string' && /^(0x[0-9a-f]+|[r-][w-][x-])$/.test(cell);

const shown = (cell: Cell) =>
  typeof cell === 'string' ? cell : <span className={`tag ${cell.tone}`}>{cell.text}</span>;

function TableRow({
  row: { cells, seq, mark },
  onPick,
}: {
  row: Row;
  onPick?: (seq: number) => void;
}) {
  const [sign, meaning] = mark === undefined || mark === 'past' ? [] : MARKS[mark];
  const pick = onPick && seq !== undefined ? () => onPick(seq) : undefined;
  return (
    <tr className={`${mark ?? ''} ${pick ? 'leads' : ''}`} onClick={pick}>
      {cells.map((cell, column) => (
        <td key={column} className={isCode(cell) ? 'mono' : undefined}>
          {column === 0 && sign && (
            <span className="sign" role="img" aria-label={meaning}>
              {sign}
            </span>
          )}
          {column === 0 && pick ? (
            <button type="button" className="link" title={`Go to event ${seq}`}>
              {shown(cell)}
            </button>
          ) : (
            shown(cell)
          )}
        </td>
      ))}
    </tr>
  );
}

export function TableView({
  table,
  name = '',
  onPick,
}: {
  table: Table;
  name?: string;
  onPick?: (seq: number) => void;
}) {
  const { title, note, columns, rows, empty } = table;
  const heading = (
    <>
      <b>{title}</b> <span className="muted">{note}</span>
    </>
  );
  if (rows.length === 0)
    return (
      <div className="empty">
        <p>{heading}</p>
        <p className="muted">{empty}</p>
      </div>
    );
  return (
    <table className={name}>
      <caption>
        {heading}{' '}
        {rows.length > MOST_ROWS && (
          <span className="muted">
            the first {MOST_ROWS} of {rows.length}
          </span>
        )}
      </caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MOST_ROWS).map((row, index) => (
          <TableRow key={index} row={row} onPick={onPick} />
        ))}
      </tbody>
    </table>
  );
}
