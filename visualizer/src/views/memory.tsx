// SPDX-License-Identifier: BSD-2-Clause
// The memory map: regions on the left, the pool's pages on the right, and the bindings between.
import { useState } from 'react';
import { toHex } from '../../../trace/src/fields.ts';
import { enclaveOf } from '../../../trace/src/views/explain.ts';
import { formatSize } from '../../../trace/src/views/format.ts';
import {
  describeLink,
  memoryMap,
  memoryTable,
  type MemoryMap,
} from '../../../trace/src/views/memory.ts';
import { TableView } from '../parts/table.tsx';
import type { ViewProps } from './slots.tsx';

const [WIDTH, ROW, LEFT, RIGHT] = [390, 21, 176, 140];
/** Past this, only the regions that are in use now are drawn. */
const MOST_DRAWN = 40;

const middle = (row: number): number => 18 + row * ROW + (ROW - 3) / 2;

const curve = (from: number, to: number): string => {
  const [left, right] = [LEFT, WIDTH - RIGHT];
  return `M${left} ${middle(from)}C${left + 40} ${middle(from)} ${right - 40} ${middle(to)} ${right} ${middle(to)}`;
};

function Box({
  x,
  row,
  width,
  look,
  texts,
}: {
  x: number;
  row: number;
  width: number;
  look: string;
  texts: [string, string];
}) {
  return (
    <g className={`box ${look}`}>
      <rect x={x + 0.5} y={18.5 + row * ROW} width={width - 1} height={ROW - 4} rx={3} />
      <text x={x + 5} y={middle(row)} className="mono">
        {texts[0]}
      </text>
      <text x={x + width - 5} y={middle(row)} textAnchor="end">
        {texts[1]}
      </text>
    </g>
  );
}

function Diagram({ map }: { map: MemoryMap }) {
  const holds = (start: number, size: number, address: number): boolean =>
    address >= start && address < start + size;
  const matters = (region: MemoryMap['regions'][number]): boolean =>
    region.openTo.length > 0 || map.broken.some(({ va }) => holds(region.va, region.size, va));
  const regions = (
    map.regions.length > MOST_DRAWN ? map.regions.filter(matters) : map.regions
  ).slice(0, MOST_DRAWN);
  const backed = regions.filter(({ pa }) => pa !== 0);
  const strays = map.broken.filter(
    (link) => !backed.some(({ pa, size }) => holds(pa, size, link.pa)),
  );
  const extents = [...backed, ...strays.map(({ pa }) => ({ pa, size: 1, openTo: undefined }))].sort(
    (a, b) => a.pa - b.pa,
  );
  const height = 18 + Math.max(regions.length, extents.length) * ROW;

  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${height}`}
      className="memory"
      role="img"
      aria-label={`${regions.length} of ${map.regions.length} regions. The table lists them all.`}
    >
      <text y={8} className="heading">
        Virtual
        {regions.length < map.regions.length &&
          `: the ${regions.length} of ${map.regions.length} in use`}
      </text>
      <text x={WIDTH - RIGHT} y={8} className="heading">
        Physical, and open to
      </text>
      {regions.map((region, row) => (
        <g key={region.va}>
          <Box
            x={0}
            row={row}
            width={LEFT}
            look={region.pa ? 'enclave' : 'untouched'}
            texts={[toHex(region.va), `${formatSize(region.size)} ${region.perms}`]}
          />
          {region.pa !== 0 && <path className="binding" d={curve(row, extents.indexOf(region))} />}
        </g>
      ))}
      {extents.map(({ pa, openTo }, row) => {
        const who =
          openTo?.join(' ').replaceAll('hart ', 'H').replaceAll(' window', ' Linux') ?? 'foreign';
        const look =
          openTo === undefined
            ? 'alarm'
            : who.includes('Linux')
              ? 'linux open'
              : who
                ? 'enclave open'
                : 'enclave';
        return (
          <Box
            key={row}
            x={WIDTH - RIGHT}
            row={row}
            width={RIGHT}
            look={look}
            texts={[toHex(pa), who.length > 10 ? `${openTo?.length} harts` : who]}
          />
        );
      })}
      {map.broken.map((link, index) => {
        const from = regions.findIndex(({ va, size }) => holds(va, size, link.va));
        const to = extents.findIndex(({ pa, size }) => holds(pa, size, link.pa));
        return (
          <g key={index} className="broken">
            <path d={curve(from, to)} />
            <circle cx={(LEFT + WIDTH - RIGHT) / 2} cy={(middle(from) + middle(to)) / 2} r={8} />
            <path
              className="cross"
              d={`M${(LEFT + WIDTH - RIGHT) / 2 - 3} ${(middle(from) + middle(to)) / 2 - 3}l6 6m0-6-6 6`}
            />
          </g>
        );
      })}
    </svg>
  );
}

export function Memory({ moment: { state, event } }: ViewProps) {
  const [asTable, setAsTable] = useState(false);
  const map = memoryMap(state, event && enclaveOf(state, event));
  const toggle = (
    <label className="corner">
      <input
        type="checkbox"
        checked={asTable}
        onChange={({ target }) => setAsTable(target.checked)}
      />{' '}
      As a table
    </label>
  );
  return (
    <>
      {toggle}
      {asTable || map === undefined ? (
        <TableView table={memoryTable(map)} />
      ) : (
        <>
          <p>
            <b>{map.title}</b>
          </p>
          <p className="alarm">{map.broken.map(describeLink).join(' ')}</p>
          <Diagram map={map} />
          <p className="muted">{map.note}</p>
        </>
      )}
    </>
  );
}
