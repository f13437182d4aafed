// SPDX-License-Identifier: BSD-2-Clause
// Each view of the page as text, and its exports.
import { Command, InvalidArgumentError, Option } from 'commander';
import * as fs from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { compare } from '../../../trace/src/compare.ts';
import { readTrace } from '../../../trace/src/file.ts';
import type { History } from '../../../trace/src/history.ts';
import { perfettoText } from '../../../trace/src/perfetto.ts';
import { findEvent, parseQuery, type Query } from '../../../trace/src/query.ts';
import { replayFile } from '../../../trace/src/replay-file.ts';
import type { TraceEvent } from '../../../trace/src/schema.ts';
import type { MachineState } from '../../../trace/src/state.ts';
import {
  decide,
  epmpTables,
  PROBE_ACCESSES,
  PROBE_MODES,
  softwareNote,
  type Probe,
} from '../../../trace/src/views/epmp.ts';
import { enclaveOf, explainAt, GUARANTEES } from '../../../trace/src/views/explain.ts';
import {
  comparisonTable,
  denialsTable,
  enclavesTable,
  eventsTable,
} from '../../../trace/src/views/lists.ts';
import { memoryMap, memoryTable } from '../../../trace/src/views/memory.ts';
import { registersTable } from '../../../trace/src/views/registers.ts';
import {
  bytesTables,
  callLine,
  callOn,
  callsTable,
  windowsTable,
} from '../../../trace/src/views/sharing.ts';
import { asText, printTable, type Table } from '../../../trace/src/views/table.ts';
import { causeOf, KitError } from '../errors.ts';
import { firmwareExcerpts, pageFile } from '../page-files.ts';
import { asAddress, wholeNumber } from './options.ts';

const EVENTS_SHOWN = 50;

async function open(path: string): Promise<History> {
  try {
    fs.closeSync(fs.openSync(path, 'r'));
    if (!fs.statSync(path).isFile()) throw new Error('this is no plain file');
    const { history, warnings } = await readTrace(await fs.openAsBlob(path));
    for (const warning of warnings) console.error(`desc: ${warning}`);
    return history;
  } catch (error) {
    throw new KitError(`${path}: ${causeOf(error)}.`);
  }
}

function asQuery(text: string): Query {
  try {
    return parseQuery(text);
  } catch (error) {
    throw new InvalidArgumentError(causeOf(error));
  }
}

const atOption = (otherwise: string): Option =>
  new Option(
    '--at <event>',
    `a seq, or the first event that matches, such as "deny" or "name=write" (default: the ${otherwise})`,
  ).argParser((text) => asQuery(/^\d+$/.test(text) ? `seq=${text}` : text));

function locate(history: History, at: Query | undefined, otherwise = history.end - 1): number {
  const seq = at === undefined ? otherwise : findEvent(history, at, -1, 1);
  if (seq === undefined)
    throw new KitError(`--at: no event matches, from ${history.first} to ${history.end - 1}.`);
  return seq;
}

const print = (...tables: Table[]): void =>
  void process.stdout.write(tables.map(printTable).join('\n'));

export const trace = new Command('trace')
  .summary("show a trace's views as text, and export it")
  .description("Shows each of the page's views of a trace as text, and exports it.");

// As when the output goes to head(1).
trace.hook('preSubcommand', () => {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });
});

const subcommand = (name: string, description: string): Command =>
  trace
    .command(name)
    .description(description)
    .argument('<file>', 'a trace, as JSON Lines or gzipped')
    .showHelpAfterError('Add --help for more.');

function view<Options>(
  name: string,
  description: string,
  show: (state: MachineState, event: TraceEvent, options: Options, history: History) => void,
): Command {
  return subcommand(name, description)
    .addOption(atOption('last'))
    .action(async (file: string, options: Options & { at?: Query }) => {
      const history = await open(file);
      const seq = locate(history, options.at);
      show(history.stateAt(seq), history.event(seq), options, history);
    });
}

subcommand('events', 'the timeline, as a list of sentences')
  .addOption(atOption('first'))
  .option('--where <query>', 'only the events that match, such as "mode enclave=1"', asQuery)
  .option('--count <n>', 'how many', wholeNumber(1, 100_000), EVENTS_SHOWN)
  .action(
    async (
      file: string,
      { at, where = parseQuery(''), count }: { at?: Query; where?: Query; count: number },
    ) => {
      const history = await open(file);
      const seqs = [];
      let seq = findEvent(history, where, locate(history, at, history.first) - 1, 1);
      for (; seq !== undefined && seqs.length < count; seq = findEvent(history, where, seq, 1))
        seqs.push(seq);
      print(eventsTable(history, seqs));
      if (seq !== undefined) console.log(`More follow from --at ${seq}.`);
    },
  );

view(
  'explain',
  "what happened, the event's fields, the guarantee at stake, and the line of firmware",
  (state, event) => {
    const [sentence, guarantee, place] = explainAt(state, event);
    const excerpt = place && firmwareExcerpts()[place];
    console.log(asText(`Event ${event.seq}, on hart ${event.hart}: ${sentence}`));
    console.log(asText(JSON.stringify(event)));
    if (guarantee) console.log(`At stake: ${guarantee}, ${GUARANTEES[guarantee]}`);
    if (excerpt)
      console.log(
        `${excerpt.file}:${excerpt.line}: ${excerpt.lines[excerpt.line - excerpt.firstLine]?.trim()}`,
      );
  },
);

view<Partial<Probe> & Pick<Probe, 'mode' | 'access'>>(
  'epmp',
  "each hart's entries, or which of them decides an access",
  (state, event, options) => {
    const { address, hart = event.hart } = options;
    if (softwareNote(state)) console.log(softwareNote(state));
    if (address === undefined) return print(...epmpTables(state));
    const { allowed, why } = decide(state, { ...options, address, hart });
    console.log(`${allowed ? 'Allowed' : 'Refused'}. ${why}`);
  },
)
  .option('--address <hex>', 'ask about an access here', asAddress)
  .addOption(new Option('--mode <who>', 'by whom').choices(PROBE_MODES).default('linux'))
  .addOption(new Option('--access <kind>', 'of which kind').choices(PROBE_ACCESSES).default('read'))
  .option('--hart <n>', "on which hart (default: the event's)", wholeNumber(0, 63))
  .option(
    '--leads-to <hex>',
    "where Linux's page table sends it (default: where it is bound)",
    asAddress,
  );

view('memory', "an enclave's regions, their pages, and any broken link", (state, event) =>
  print(memoryTable(memoryMap(state, enclaveOf(state, event)))),
);
view(
  'registers',
  "an enclave's true registers, and those that Linux was shown",
  (_, { seq, hart }, __, history) => print(registersTable(history, seq, hart)),
);
view('sharing', 'a call, with its arguments and the bytes of its windows', (state, { hart }) => {
  const call = callOn(state, hart);
  if (call) console.log(`${asText(callLine(state, call))}\n`);
  print(...(call ? bytesTables(state, call) : []), windowsTable(state));
});
view('calls', 'the last system calls', (state) => print(callsTable(state)));
view('enclaves', 'the enclaves that live, and the last that ended', (state) =>
  print(enclavesTable(state)),
);
view('denials', 'the last accesses that were denied', (state) => print(denialsTable(state)));

subcommand('compare', 'two runs, around their first difference')
  .argument('<other>', 'the second trace')
  .action(async (file: string, other: string) => {
    const [left, right] = [await open(file), await open(other)];
    const comparison = compare(left, right);
    print(
      comparisonTable(file, left, comparison.steps[0], comparison),
      comparisonTable(other, right, comparison.steps[1], comparison),
    );
  });

subcommand('perfetto', 'print it in the JSON format that Perfetto opens').action(
  async (file: string) => pipeline(perfettoText(await open(file)), process.stdout, { end: false }),
);

subcommand('html', 'print one HTML file that replays it with no server')
  .addOption(atOption('last'))
  .action(async (file: string, { at }: { at?: Query }) => {
    const history = await open(file);
    const about = {
      name: basename(file),
      cursor: at && locate(history, at),
      excerpts: firmwareExcerpts(),
    };
    process.stdout.write(
      await replayFile(history, about, {
        script: await pageFile('main.js'),
        styles: await pageFile('main.css'),
      }),
    );
  });
