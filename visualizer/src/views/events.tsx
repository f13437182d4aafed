// SPDX-License-Identifier: BSD-2-Clause
// The timeline as a table: the events around the cursor, or those of them that the filter keeps.
import { useEffect, useRef } from 'react';
import { eventsTable } from '../../../trace/src/views/lists.ts';
import type { Player } from '../machine/player.ts';
import { TableView } from '../parts/table.tsx';

const [BEFORE, AFTER] = [12, 24];

function seqsAround({ run: { history }, seq, filter, matches }: Player): number[] {
  if (filter && matches) {
    const index = matches.track.indexAfter(seq);
    return matches.track.starts
      .slice(Math.max(0, index - BEFORE), index + AFTER)
      .filter((each) => each >= history.first);
  }
  const first = Math.max(history.first, seq - BEFORE);
  return Array.from(
    { length: Math.min(seq + AFTER, history.end) - first },
    (_, index) => first + index,
  );
}

export function Events({ player }: { player: Player }) {
  const holder = useRef<HTMLDivElement>(null);
  const { seq, run, filter, search } = player;

  useEffect(() => {
    const [row, scroller] = [
      holder.current?.querySelector<HTMLElement>('.current'),
      holder.current?.parentElement,
    ];
    if (row && scroller) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 3;
  }, [seq]);

  const table = eventsTable(
    run.history,
    seqsAround(player),
    seq,
    filter ? `Events that match “${search.text}”` : 'Events around the cursor',
  );
  return (
    <div ref={holder}>
      <TableView name="sentences" table={table} onPick={player.seek} />
    </div>
  );
}
