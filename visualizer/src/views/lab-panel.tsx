// SPDX-License-Identifier: BSD-2-Clause
// Shows a lab's own picture, for a run that has that lab's notes.
import views from 'lab-views';
import { Component, type ReactNode } from 'react';
import type { History } from '../../../trace/src/history.ts';
import { noteOf, type Note } from '../../../trace/src/notes.ts';
import { codeOf, type EventOf } from '../../../trace/src/schema.ts';
import { firstThat } from '../../../trace/src/search.ts';
import type { Player } from '../machine/player.ts';
import { Panel } from '../parts/panel.tsx';
import type { LabView } from './lab-view.ts';

interface Found {
  next: number;
  notes: Map<LabView, Note[]>;
}

const NOTE = codeOf('note');
/** More than a graded boot can have. */
const MOST_NOTES = 150_000;
const found = new WeakMap<History, Found>();

/** It looks at each event once. */
function notesIn(history: History): Found['notes'] {
  const own = found.get(history) ?? { next: 0, notes: new Map<LabView, Note[]>() };
  found.set(history, own);
  const { end } = history;
  for (own.next = Math.max(own.next, history.first); own.next < end; own.next++) {
    if (history.codeOf(own.next) !== NOTE) continue;
    const event = history.event(own.next) as EventOf<'note'>;
    for (const view of views.filter(({ topics }) => topics.includes(event.topic))) {
      const notes = own.notes.get(view) ?? [];
      if (notes.length < MOST_NOTES) notes.push(noteOf(event));
      own.notes.set(view, notes);
    }
  }
  return own.notes;
}

/** If labs share a topic, the one with the most notes. */
export const viewFor = (history: History): LabView | undefined =>
  [...notesIn(history)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];

/** Notes that a picture cannot draw must not take the page down. */
class Guarded extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });

  override render(): ReactNode {
    return this.state.failed ? (
      <p className="alarm">These notes cannot be drawn.</p>
    ) : (
      this.props.children
    );
  }
}

export function LabPanel({
  view,
  player,
  onLeave,
}: {
  view: LabView;
  player: Player;
  onLeave: () => void;
}) {
  const { history, name } = player.run;
  const all = notesIn(history).get(view) ?? [];
  const shown = firstThat(0, all.length, (index) => (all[index]?.seq ?? 0) > player.seq);
  const step = (label: string, to?: Note) => (
    <button type="button" disabled={!to} onClick={() => player.seek(to?.seq)}>
      {label}
    </button>
  );
  const tools = (
    <div className="group">
      {step('Previous note', all[shown - (all[shown - 1]?.seq === player.seq ? 2 : 1)])}
      {step('Next note', all[shown])}
      <button type="button" onClick={onLeave}>
        Other views
      </button>
    </div>
  );
  return (
    <Panel name="lab-picture" title={view.name} note={tools}>
      <Guarded key={name + view.name}>
        <view.Picture notes={all.slice(0, shown)} all={all} history={history} seek={player.seek} />
      </Guarded>
    </Panel>
  );
}
