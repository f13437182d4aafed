// SPDX-License-Identifier: BSD-2-Clause
import { Command, InvalidArgumentError, Option } from 'commander';
import { deviceKey } from '../attestation/quote.ts';
import { KitError } from '../errors.ts';
import type { Hosting } from '../hosting/site.ts';
import { kit } from '../kit.ts';
import { openRootImage } from '../machine/root-image.ts';
import { MIB } from '../machine/spec.ts';
import { takeAsOwnWork } from '../sandbox/sandbox.ts';
import { DataFolder } from '../server/data-folder.ts';
import type { Learner } from '../server/lab-routes.ts';
import { USUAL_PORT } from '../server/listen.ts';
import type { Place, Site } from '../server/server.ts';
import { offerToDebugger } from './gdb.ts';
import { wholeNumber, withBoardOptions, type BoardOptions } from './options.ts';
import { listenOption, monitorOption, queueOption, stopSignal } from './worker.ts';

type Machines = BoardOptions & { data?: string };
type UpOptions = Machines & Place & Partial<Omit<Hosting, 'board'>> & Pick<Hosting, 'idleMinutes'>;

/** Enough for what the labs run. */
const CLASS_MEMORY = 128 * MIB;

const CLASS_OPTIONS = [
  new Option('--roster <file>', "in the place of the course file's"),
  queueOption(),
  new Option(
    '--machines <n>',
    'the most that run at once (default: what fits in 3/4 of the memory)',
  ).argParser(wholeNumber(1, 10_000)),
  new Option('--idle-minutes <n>', 'stop a machine that has been left alone for this long')
    .argParser(parseMinutes)
    .default(20),
  monitorOption(),
];

function parseMinutes(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

function parseOrigin(text: string): URL {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('Give an address such as https://lab.example.edu.');
  return new URL(text);
}

async function ownSite({ data, root, ...board }: Machines): Promise<Site<Learner>> {
  const folder = new DataFolder(data);
  await folder.create();
  takeAsOwnWork();
  const own = { deviceKey: deviceKey(folder.path), gdbSocket: offerToDebugger(folder) };
  if (root === undefined)
    console.error(
      `desc: What you put in ${folder.files} appears in the guest's / at its next boot.`,
    );
  const { soloSite } = await import('../server/solo.ts');
  return soloSite(folder, async () => ({ ...board, ...own, root: root ?? (await folder.root()) }));
}

async function serve<Who>(site: Site<Who>, place: Place): Promise<void> {
  // Loaded here, so that the other commands do not wait for the server's libraries.
  const { startServer } = await import('../server/server.ts');
  let server: Awaited<ReturnType<typeof startServer>> | undefined;
  try {
    server = await startServer(site, place);
    const stopped = stopSignal();
    console.log(await site.opened(server.local, place.origin));
    await stopped;
  } finally {
    server?.close();
    await site.close();
  }
}

async function start(options: UpOptions, command: Command): Promise<void> {
  const {
    port,
    listen,
    origin,
    course,
    roster,
    queue,
    machines,
    idleMinutes,
    monitorPort,
    ...rest
  } = options;
  const given = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
  const stray = CLASS_OPTIONS.find((option) => given(option.attributeName()));
  if (course === undefined && stray) throw new KitError(`${stray.long} needs --course.`);
  kit();
  // Now, so that a bad --root is an error of this command, and not of the first boot.
  if (rest.root !== undefined) await (await openRootImage(rest.root)).close();
  if (course === undefined) return serve(await ownSite(rest), { port, listen, origin });

  const { data, ...board } = { ...rest, memory: given('memory') ? rest.memory : CLASS_MEMORY };
  const { classSite } = await import('../hosting/site.ts');
  const hosting = {
    course,
    roster,
    data,
    queue,
    machines,
    idleMinutes,
    monitorPort,
    listen,
    board,
  };
  await serve(await classSite(hosting), { port, listen, origin });
  // Submissions that wait are stored, and the next start takes them up.
  process.exit(0);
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
    .addOption(listenOption())
    .option('--origin <url>', 'where a reverse proxy serves the page', parseOrigin),
)
  .summary('serve the page: a root shell, and the machine live beside it')
  .description(
    'Builds what is missing, serves the page on loopback, and prints its address with an access token. With --course it hosts a whole class, and that address signs in its instructor.',
  )
  .optionsGroup('For a class, whose machines have 128M by default:')
  .option('--course <file>', 'the course file; --data is then by default $XDG_DATA_HOME/desc/class')
  .action(start);
for (const option of CLASS_OPTIONS) up.addOption(option);
