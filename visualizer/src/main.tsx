// SPDX-License-Identifier: BSD-2-Clause
// Starts the page: on the server's machine, or in a replay file on the run inside it.
import '@xterm/xterm/css/xterm.css';
import { createRoot } from 'react-dom/client';
import type { Me } from '../../backend/src/hosting/api.ts';
import { REPLAY_ID, type Replay } from '../../trace/src/replay-file.ts';
import type { Excerpts } from '../../trace/src/views/firmware.ts';
import { App } from './app.tsx';
import { Connection } from './connection.ts';
import { Identity } from './identity.ts';
import { Live } from './machine/live.ts';
import { Player } from './machine/player.ts';
import { runFromFile } from './machine/run.ts';
import { hideToken, messageOf, requestJson } from './server.ts';
import './styles/theme.css';
import './styles/parts.css';
import './styles/layout.css';
import './styles/views.css';
import './styles/labs.css';
import './styles/class.css';
import { TERMINAL_FONT } from './terminal/terminal.ts';
import { chosenTheme, setTheme } from './theme.ts';

async function replaying({ name, trace, cursor, excerpts }: Replay) {
  const bytes = Uint8Array.from(atob(trace), (byte) => byte.charCodeAt(0));
  const player = new Player(await runFromFile(new Blob([bytes]), name, {}));
  player.seek(cursor, cursor !== undefined);
  return <App player={player} live={undefined} excerpts={excerpts} />;
}

async function serving() {
  // Alone first, so that a bad link is refused only once.
  const me = (await requestJson<Me | null>('api/me')) ?? undefined;
  if (me) hideToken();
  // The terminal measures its font once, when it opens.
  const [excerpts] = await Promise.all([
    requestJson<Excerpts>('firmware.json'),
    document.fonts.load(TERMINAL_FONT),
  ]);
  const live = new Live(new Connection());
  return (
    <Identity value={me}>
      <App player={new Player(live)} live={live} excerpts={excerpts} />
    </Identity>
  );
}

const refused = (error: unknown) => (
  <main className="lab-list">
    <h1>DESC lab kit</h1>
    <p role="alert">{messageOf(error)}</p>
  </main>
);

setTheme(chosenTheme());
const [page, replay] = [
  document.getElementById('page'),
  document.getElementById(REPLAY_ID)?.textContent,
];
if (page)
  createRoot(page).render(
    await (replay ? replaying(JSON.parse(replay) as Replay) : serving().catch(refused)),
  );
