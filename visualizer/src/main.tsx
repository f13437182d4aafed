// SPDX-License-Identifier: BSD-2-Clause
import '@xterm/xterm/css/xterm.css';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { Connection } from './connection.ts';
import { LiveStore } from './live-store.ts';
import './styles/theme.css';
import './styles/layout.css';
import './styles/panels.css';
import { TERMINAL_FONT } from './terminal/terminal.ts';

// The terminal measures its font once, when it opens.
await document.fonts.load(TERMINAL_FONT);

const connection = new Connection();
const page = document.getElementById('page');
if (page)
  createRoot(page).render(<App connection={connection} store={new LiveStore(connection)} />);
