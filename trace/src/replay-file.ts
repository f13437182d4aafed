// SPDX-License-Identifier: BSD-2-Clause
// One HTML file that holds the page and a trace, and replays it with no server.
import { textOf } from './file.ts';
import type { History } from './history.ts';
import type { Excerpts } from './views/firmware.ts';

/** Such a file could fetch nothing, even if it tried. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; font-src data:; img-src data:";

export const REPLAY_ID = 'replay';

export interface Replay {
  name: string;
  /** Gzipped, in base64. */
  trace: string;
  cursor: number | undefined;
  excerpts: Excerpts;
}

/** It is read whole before the first await, so a live history may move on meanwhile. */
export function blobOf(parts: Iterable<string>): Blob {
  return new Blob(Array.from(parts, (part) => new Blob([part])));
}

export function gzipped(blob: Blob): Promise<Blob> {
  return new Response(blob.stream().pipeThrough(new CompressionStream('gzip'))).blob();
}

export async function replayFile(
  history: History,
  about: Omit<Replay, 'trace'>,
  page: { script: string; styles: string },
): Promise<string> {
  const bytes = new Uint8Array(await (await gzipped(blobOf(textOf(history)))).arrayBuffer());
  let trace = '';
  for (let at = 0; at < bytes.length; at += 3 * 4096)
    trace += btoa(String.fromCharCode(...bytes.subarray(at, at + 3 * 4096)));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>DESC replay</title>
<style>${page.styles}</style>
<div id="page"></div>
<script type="application/json" id="${REPLAY_ID}">${JSON.stringify({ ...about, trace }).replaceAll('<', '\\u003c')}</script>
<script type="module">${page.script.replace(/<(?=!--|\/?script)/gi, '\\x3c')}</script>
</html>
`;
}
