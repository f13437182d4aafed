// SPDX-License-Identifier: BSD-2-Clause
// The lab's picture: the controller's table, what the nodes hold, and each DMA's verdict.
import type { CSSProperties } from 'react';
import type { Note } from '../../../trace/src/notes.ts';
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { attacksIn, nameOf, trusted } from './attacks.ts';
import { BLOCK, bufferOf, memoryOf, sentenceOf, type Transfer } from './bus.ts';
import { rackAfter, routeName, type Rack } from './rack.ts';

const RECENT = 6;
const CHANGED: CSSProperties = { background: 'var(--changed)', fontWeight: 700 };
const COLUMNS: CSSProperties = { display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 16 };
const FILTERS = {
  absent: 'No controller: every DMA passes',
  off: "Controller's table (filter off: every DMA passes)",
  on: "Controller's table (filter on)",
};
const RESULTS = {
  running: 'muted',
  stopped: 'enclave',
  through: 'alarm',
  untried: 'manager',
  crashed: 'alarm',
};

/** Its first four bytes, in memory's order. */
function Block({ words = [], changed }: { words?: bigint[]; changed: boolean }) {
  const bytes = new Uint8Array(BigUint64Array.from(words).buffer);
  const digits = [...bytes.subarray(0, 4)].map((byte) => byte.toString(16).padStart(2, '0'));
  return (
    <td className="mono" style={changed ? CHANGED : undefined}>
      {bytes.some(Boolean) ? `${digits.join('')}…` : <span className="muted">zeros</span>}
    </td>
  );
}

function Nodes({ rack, last }: { rack: Rack; last?: Note }) {
  const changed = (about: number | bigint, ...topics: string[]): boolean =>
    last !== undefined && topics.includes(last.topic) && last.values[0] === BigInt(about);
  const marked = (node: number, ...topics: string[]) =>
    changed(node, ...topics) ? CHANGED : undefined;
  return (
    <table style={{ tableLayout: 'fixed', marginBottom: 4 }}>
      <caption>{FILTERS[rack.filter]}</caption>
      <thead>
        <tr>
          <th style={{ width: '6%' }}>Node</th>
          <th style={{ width: '8%' }}>Job</th>
          <th style={{ width: '12%' }}>Linux’s port</th>
          <th style={{ width: '35%' }}>Routes</th>
          <th>Buffer</th>
          <th>Memory at 0</th>
          <th>Memory at 32</th>
        </tr>
      </thead>
      <tbody>
        {rack.nodes.map(({ job, routes }, node) => (
          <tr key={node}>
            <td style={marked(node, 'dma', 'dma.wipe')}>{node}</td>
            <td style={marked(node, 'dma.own')}>
              {job === 0n ? 'free' : <span className="tag enclave">{String(job)}</span>}
            </td>
            <td style={marked(node, 'dma.own', 'dma.shut')}>
              {job === 0n ? <span className="tag linux">open</span> : 'closed'}
            </td>
            <td style={marked(node, 'dma.path')}>
              {[...routes.values()]
                .filter(({ size }) => size > 0n)
                .map(routeName)
                .join(', ') || <span className="muted">none</span>}
            </td>
            {[bufferOf(node), memoryOf(node), memoryOf(node) + BLOCK].map((address) => (
              <Block
                key={address}
                words={rack.blocks.get(address)}
                changed={changed(address, 'dma.data')}
              />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Verdict({ status, zone }: Transfer) {
  if (status !== 'passed') return <span className="tag alarm">{status}</span>;
  return zone === 'pool' ? (
    <span className="tag manager">past the ePMP</span>
  ) : (
    <span className="tag enclave">passed</span>
  );
}

function Transfers({ transfers, last }: { transfers: Transfer[]; last?: Note }) {
  return (
    <table>
      <caption>Latest DMAs, of {transfers.length}</caption>
      <tbody>
        {transfers.slice(-RECENT).map((transfer) => (
          <tr key={transfer.seq} style={transfer.seq === last?.seq ? CHANGED : undefined}>
            <td className="muted">{transfer.seq}</td>
            <td>{transfer.byLinux ? 'Linux' : 'job'}</td>
            <td>{sentenceOf(transfer)}</td>
            <td>{String(transfer.size)} B</td>
            <td>
              <Verdict {...transfer} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Attacks({ notes }: { notes: Note[] }) {
  const from = notes.findLastIndex(({ topic, values }) => topic === 'dma.part' && !values[1]);
  const episode = notes[from];
  if (!episode) return null;
  const attacks = attacksIn(notes.slice(from));
  const stopped = attacks.filter(({ result }) => result === 'stopped').length;
  return (
    <table>
      <caption>
        Attacks of “{nameOf(episode.values[0])}”: {stopped} of {attacks.length} stopped
      </caption>
      <tbody>
        {attacks.slice(-RECENT).map(({ seq, description, result }) => (
          <tr key={seq}>
            <td style={{ whiteSpace: 'normal' }}>{description}</td>
            <td>
              <span className={`tag ${RESULTS[result]}`}>{result}</span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Picture({ notes }: PictureProps) {
  const own = trusted(notes);
  const [rack, last] = [rackAfter(own), own.at(-1)];
  return (
    <div>
      <Nodes rack={rack} last={last} />
      <div style={{ ...COLUMNS, alignItems: 'start' }}>
        <Transfers transfers={rack.transfers} last={last} />
        <Attacks notes={own} />
      </div>
      <p className="muted">Shaded: what the last note changed. A block shows its first 4 bytes.</p>
    </div>
  );
}

const DEVICE_TOPICS = ['on', 'gate', 'path', 'own', 'wipe', 'data', 'shut'];
const EXAMINER_TOPICS = ['part', 'try', 'aim', 'end', 'job'];

export default {
  name: 'The rack',
  topics: ['dma', ...[...DEVICE_TOPICS, ...EXAMINER_TOPICS, 'dose'].map((each) => `dma.${each}`)],
  Picture,
} satisfies LabView;
