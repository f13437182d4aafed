// SPDX-License-Identifier: BSD-2-Clause
// The two panels under the timeline, and the views that each can show.
import type { ReactNode } from 'react';
import { denialsTable, enclavesTable } from '../../../trace/src/views/lists.ts';
import { registersTable } from '../../../trace/src/views/registers.ts';
import { callsTable } from '../../../trace/src/views/sharing.ts';
import type { Moment, Player } from '../machine/player.ts';
import { Panel, Tabs } from '../parts/panel.tsx';
import { TableView } from '../parts/table.tsx';
import { Epmp } from './epmp.tsx';
import { Events } from './events.tsx';
import { Memory } from './memory.tsx';
import { Sharing } from './sharing.tsx';

export interface ViewProps {
  player: Player;
  moment: Moment;
}

const VIEWS = {
  ePMP: Epmp,
  Memory,
  Registers: ({ player, moment }) => (
    <TableView table={registersTable(player.run.history, player.seq, moment.event?.hart ?? 0)} />
  ),
  Sharing,
  Calls: ({ player, moment }) => (
    <TableView table={callsTable(moment.state)} onPick={player.seek} />
  ),
  Events,
  Enclaves: ({ player, moment }) => (
    <TableView table={enclavesTable(moment.state)} onPick={player.seek} />
  ),
  Denials: ({ player, moment }) => (
    <TableView name="sentences" table={denialsTable(moment.state)} onPick={player.seek} />
  ),
} satisfies Record<string, (props: ViewProps) => ReactNode>;

type Name = keyof typeof VIEWS;
export type Slots = [Name, Name];

const OFFERED: [Name[], Name[]] = [
  ['ePMP', 'Memory', 'Registers'],
  ['Sharing', 'Calls', 'Events', 'Enclaves', 'Denials'],
];

export function Slot({
  side,
  slots,
  onChange,
  note,
  ...props
}: ViewProps & { side: 0 | 1; slots: Slots; onChange: (slots: Slots) => void; note?: ReactNode }) {
  const name = slots[side];
  const View = VIEWS[name];
  const choose = (chosen: Name): void =>
    onChange(side === 0 ? [chosen, slots[1]] : [slots[0], chosen]);
  return (
    <Panel
      name={`slot-${side}`}
      title={name}
      note={note}
      head={<Tabs label="View" names={OFFERED[side]} chosen={name} onChoose={choose} />}
    >
      <View {...props} />
    </Panel>
  );
}
