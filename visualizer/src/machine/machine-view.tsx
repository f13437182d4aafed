// SPDX-License-Identifier: BSD-2-Clause
// The main view: the timeline above, and below it the shell and two views of the same instant.
import { useState } from 'react';
import type { Excerpts } from '../../../trace/src/views/firmware.ts';
import { Panel } from '../parts/panel.tsx';
import { useStore } from '../store.ts';
import { Shell } from '../terminal/shell.tsx';
import { Timeline } from '../timeline/timeline.tsx';
import { Events } from '../views/events.tsx';
import { LabPanel, viewFor } from '../views/lab-panel.tsx';
import { Slot, type Slots } from '../views/slots.tsx';
import { Controls } from './controls.tsx';
import { Explanation } from './explanation.tsx';
import type { Live } from './live.ts';
import type { Player } from './player.ts';
import { Tour } from './tour.tsx';

interface Props {
  player: Player;
  live: Live | undefined;
  excerpts: Excerpts;
  /** It stays in the page under other views, as the terminal must. */
  hidden: boolean;
  touring: boolean;
  onTourEnd: () => void;
}

export function MachineView({ player, live, excerpts, hidden, touring, onTourEnd }: Props) {
  useStore(player);
  const [slots, setSlots] = useState<Slots>(['ePMP', 'Sharing']);
  const [leftAside, setLeftAside] = useState(false);
  const view = viewFor(player.run.history);
  const moment = hidden ? undefined : player.now();
  return (
    <div className="machine-view" hidden={hidden}>
      <Controls player={player} />
      {moment && (
        <>
          <Timeline player={player} />
          <Explanation player={player} moment={moment} excerpts={excerpts} />
          {view && !leftAside ? (
            <LabPanel view={view} player={player} onLeave={() => setLeftAside(true)} />
          ) : (
            <>
              <Slot side={0} slots={slots} onChange={setSlots} player={player} moment={moment} />
              <Slot
                side={1}
                slots={slots}
                onChange={setSlots}
                player={player}
                moment={moment}
                note={
                  view && (
                    <button type="button" onClick={() => setLeftAside(false)}>
                      {view.name}
                    </button>
                  )
                }
              />
            </>
          )}
        </>
      )}
      {moment && !player.live && (
        <Panel name="record" title="Record">
          <Events player={player} />
        </Panel>
      )}
      {live && touring && <Tour live={live} player={player} show={setSlots} onEnd={onTourEnd} />}
      {/* Last, because the shell keeps Tab: Shift+Tab then reaches all the rest. */}
      {live && <Shell live={live} hidden={!player.live} />}
    </div>
  );
}
