// SPDX-License-Identifier: BSD-2-Clause
// The ways in which a run leaves the page.
import { textOf } from '../../../trace/src/file.ts';
import { perfettoText } from '../../../trace/src/perfetto.ts';
import { blobOf, gzipped, replayFile } from '../../../trace/src/replay-file.ts';
import type { Excerpts } from '../../../trace/src/views/firmware.ts';
import { hashOf } from '../address.ts';
import { saveAs } from '../save-as.ts';
import { request } from '../server.ts';
import type { Player } from './player.ts';

function download({ run }: Player, ending: string, blob: Blob): void {
  saveAs(run.name.replace(/\.jsonl(\.gz)?$/, '').replace(/[^\w.-]+/g, '-') + ending, blob);
}

export async function saveTrace(player: Player): Promise<void> {
  download(player, '.jsonl.gz', await gzipped(blobOf(textOf(player.run.history))));
}

export function saveForPerfetto(player: Player): void {
  download(player, '.perfetto.json', blobOf(perfettoText(player.run.history)));
}

export async function saveReplay(player: Player, excerpts: Excerpts): Promise<void> {
  const textAt = async (path: string): Promise<string> => (await request(path)).text();
  const page = { script: await textAt('main.js'), styles: await textAt('main.css') };
  const { run, cursor } = player;
  download(
    player,
    '.html',
    new Blob([await replayFile(run.history, { name: run.name, cursor, excerpts }, page)]),
  );
}

export async function copyLink(player: Player): Promise<void> {
  const { address } = player.run;
  if (address === undefined)
    return player.say(
      'A link cannot name a file of your own. Export a replay: it opens at this event.',
    );
  location.hash = hashOf({ ...address, seq: String(player.seq) });
  await navigator.clipboard.writeText(location.href);
  player.say(
    location.search.includes('token=')
      ? 'The link is copied. It holds the token, so whoever has it is root in the guest.'
      : 'The link is copied.',
  );
}
