// SPDX-License-Identifier: BSD-2-Clause
import { Command, InvalidArgumentError } from 'commander';
import { isIP } from 'node:net';
import { deviceKey } from '../attestation/quote.ts';
import { kit } from '../kit.ts';
import { openRootImage } from '../machine/root-image.ts';
import { takeAsOwnWork } from '../sandbox/sandbox.ts';
import { DataFolder } from '../server/data-folder.ts';
import { USUAL_PORT } from '../server/listen.ts';
import { offerToDebugger } from './gdb.ts';
import { wholeNumber, withBoardOptions, type BoardOptions } from './options.ts';

interface UpOptions extends BoardOptions {
  port?: number;
  listen?: string;
  data?: string;
  origin?: URL;
}

function parseOrigin(text: string): URL {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('Give an address such as https://lab.example.edu.');
  return new URL(text);
}

function parseAddress(text: string): string {
  if (isIP(text) === 0) throw new InvalidArgumentError('Give an IP address, such as 0.0.0.0.');
  return text;
}

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}

async function serve({ port, listen, data, origin, root, ...board }: UpOptions): Promise<void> {
  const folder = new DataFolder(data);
  await folder.create();
  const key = deviceKey(folder.path);
  kit();
  takeAsOwnWork();
  // Now, so that a bad --root is an error of this command, and not of the first boot.
  if (root !== undefined) await (await openRootImage(root)).close();

  const gdbSocket = offerToDebugger(folder);

  // Loaded here, so that the other commands do not wait for the server's libraries.
  const { startServer } = await import('../server/server.ts');
  const server = await startServer({
    port,
    listen,
    origin,
    data: folder,
    board: async () => ({
      ...board,
      deviceKey: key,
      gdbSocket,
      root: root ?? (await folder.root()),
    }),
  });
  const stopped = stopSignal();
  if (root === undefined)
    console.error(
      `desc: What you put in ${folder.files} appears in the guest's / at its next boot.`,
    );
  console.error('desc: Open this address in a browser. Ctrl-C stops the server.');
  console.log(server.address);

  await stopped;
  await server.close();
}

export const up = withBoardOptions(
  new Command('up')
    .option(
      '--port <n>',
      `0 for any free one (default: ${USUAL_PORT}, or a free one if that is busy)`,
      wholeNumber(0, 65535),
    )
    .option(
      '--data <dir>',
      "where the server keeps things; without --root, its folder files is laid over the guest's / (default: $XDG_DATA_HOME/desc)",
    )
    .option('--listen <address>', 'in a container, 0.0.0.0 (default: loopback alone)', parseAddress)
    .option('--origin <url>', 'where a reverse proxy serves the page', parseOrigin),
)
  .summary('serve the page: a root shell, and the machine live beside it')
  .description(
    'Builds what is missing, serves the page on loopback, and prints its address with an access token.',
  )
  .action(serve);
