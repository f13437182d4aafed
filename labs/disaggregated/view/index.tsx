// SPDX-License-Identifier: BSD-2-Clause
// The D-MPU's table, and what both nodes have tried, with the verdicts.
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { Lanes } from './lanes.tsx';
import { emptyTable, NO_OWNER, NODES, recordsOf, tableAfter, TOPICS } from './records.ts';
import type { FabricRecord } from './records.ts';
import { actionOf, hex, lettersOf, nameOf, verdictOf } from './words.ts';

const LATEST = 11;

function Entries({ records }: { records: FabricRecord[] }) {
  const last = records.at(-1);
  const marked = last?.allowed === false ? 'alarm' : 'changed';
  return (
    <table aria-label="The D-MPU's table">
      <thead>
        <tr>
          {['Slot', 'Object', 'Owner', 'Node map', 'RWX', 'Job'].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {records.reduce(tableAfter, emptyTable()).map((entry, slot) => (
          <tr key={slot} className={slot === last?.slot ? marked : undefined}>
            <td>
              {slot === last?.slot && <span className="sign">›</span>}
              {slot}
            </td>
            {entry ? (
              <>
                <td className="mono">{`${hex(entry.base)} +${hex(entry.size)}`}</td>
                <td>{entry.owner === NO_OWNER ? 'none' : `node ${entry.owner}`}</td>
                <td>{NODES.filter((node) => (entry.nodes >> node) & 1).join(', ') || 'empty'}</td>
                <td className="mono">{lettersOf(entry.permissions)}</td>
                <td>{nameOf(entry.job)}</td>
              </>
            ) : (
              <td colSpan={5} className="muted">
                free
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Latest({ records, seek }: { records: FabricRecord[]; seek: PictureProps['seek'] }) {
  if (records.length === 0) return <p className="muted">No node has used the fabric yet.</p>;
  return (
    <table aria-label="The latest accesses, updates and requests" style={{ marginBottom: 0 }}>
      <thead>
        <tr>
          {['Seq', 'Node', 'Who', 'Tries to', 'Verdict'].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {records.slice(-LATEST).map((record) => (
          <tr
            key={record.seq}
            className={record === records.at(-1) ? 'leads current' : 'leads'}
            onClick={() => seek(record.answered ?? record.seq)}
          >
            <td>{record.seq}</td>
            <td>{record.node}</td>
            <td>{nameOf(record.job)}</td>
            <td>{actionOf(record)}</td>
            <td
              className={record.allowed === false ? 'alarm' : undefined}
              style={{ whiteSpace: 'normal' }}
            >
              {verdictOf(record)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Picture({ notes, all, seek }: PictureProps) {
  const records = recordsOf(notes);
  return (
    <div style={{ display: 'flex', flexWrap: 'wrap', alignItems: 'start', gap: '0 14px' }}>
      <div style={{ flex: '5 1 330px' }}>
        <Entries records={records} />
        <Lanes records={recordsOf(all)} shown={records.length} />
      </div>
      <div style={{ flex: '6 1 400px' }}>
        <Latest records={records} seek={seek} />
      </div>
    </div>
  );
}

export default { name: 'D-MPU', topics: TOPICS, Picture } satisfies LabView;
