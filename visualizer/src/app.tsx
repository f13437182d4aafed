// SPDX-License-Identifier: BSD-2-Clause
// The page: its views, and opening the run that its address names.
import { useEffect, useMemo, useState } from 'react';
import type { Excerpts } from '../../trace/src/views/firmware.ts';
import { parseHash, useHash, watched, type Address } from './address.ts';
import { ClassView } from './class/class-view.tsx';
import { Watchers } from './class/watchers.tsx';
import { Compare } from './compare.tsx';
import { Header } from './header.tsx';
import { Labs } from './labs/labs.tsx';
import type { Live } from './machine/live.ts';
import { MachineView } from './machine/machine-view.tsx';
import type { Player } from './machine/player.ts';
import { runFromFile, runFromLab, type Run } from './machine/run.ts';
import { isFirstVisit } from './machine/tour.tsx';
import { messageOf } from './server.ts';

/** Resolves with the name of the server's machine, once the tab has heard it. */
function bootOf(live: Live): Promise<string> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (!live.run.address?.boot) return;
      stop();
      resolve(live.run.address.boot);
    };
    const stop = live.subscribe(look);
    look();
  });
}

async function follow(
  { view, lab, trace, boot, seq }: Address,
  player: Player,
  live: Live | undefined,
): Promise<void> {
  if (view !== undefined) return;
  if (lab && trace && player.run.address?.trace !== trace)
    player.open(await runFromLab(lab, trace));
  if (boot && live) {
    if (boot !== (await bootOf(live)))
      throw new Error('That link is to a machine that has since been restarted.');
    if (!player.live) player.open(undefined);
  }
  if (seq !== undefined && /^\d+$/.test(seq) && Number(seq) !== player.cursor)
    player.seek(Number(seq), true);
}

export function App({
  player,
  live,
  excerpts,
}: {
  player: Player;
  live: Live | undefined;
  excerpts: Excerpts;
}) {
  const hash = useHash();
  const address = useMemo(() => parseHash(hash), [hash]);
  const [notices, setNotices] = useState(player.run.warnings);
  const [touring, setTouring] = useState(() => isFirstVisit() && hash === '' && !watched);
  const fail = (error: unknown): void => setNotices([messageOf(error)]);

  useEffect(() => {
    follow(address, player, live).then(
      () => address.trace && setNotices(player.run.warnings),
      fail,
    );
  }, [address, player, live]);

  function show(run: Run | undefined, seq?: number): void {
    location.hash = '';
    player.open(run);
    if (seq !== undefined) player.seek(seq, true);
    setNotices(run?.warnings ?? []);
  }

  function openFile(file: File): void {
    setNotices([`Opening ${file.name}…`]);
    runFromFile(file, file.name).then(show, fail);
  }

  return (
    <>
      <Header
        {...{ player, live, address, excerpts }}
        onOpen={openFile}
        onCloseTrace={() => show(undefined)}
        onTour={() => (show(undefined), setTouring(true))}
      />
      <main>
        {live && <Watchers live={live} />}
        {notices.length > 0 && (
          <div className="notice" role="alert">
            <p>{notices.join(' ')}</p>
            <button type="button" onClick={() => setNotices([])}>
              Dismiss
            </button>
          </div>
        )}
        {address.view === 'labs' && <Labs id={address.lab} />}
        {address.view === 'class' && <ClassView address={address} />}
        <Compare address={address} hidden={address.view !== 'compare'} onShow={show} />
        <MachineView
          {...{ player, live, excerpts, touring }}
          hidden={address.view !== undefined}
          onTourEnd={() => setTouring(false)}
        />
      </main>
    </>
  );
}
