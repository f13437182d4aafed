// SPDX-License-Identifier: BSD-2-Clause
// Attaches GDB to the machine of a running `up`. It looks in from the host, as a hardware debugger
// does, so it sees into enclaves.
import { Command } from 'commander';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KitError } from '../errors.ts';
import { home, kit } from '../kit.ts';
import { DataFolder } from '../server/data-folder.ts';
import { asAddress } from './options.ts';

const FIRMWARE_ADDRESS = 0x80000000;

interface Note {
  socket: string;
  firmware: string;
  kernel: string;
}

/** Returns the socket's path. It lies in a private folder, with a name short enough for a socket. */
export function offerToDebugger(data: DataFolder): string {
  const folder = fs.mkdtempSync(join(tmpdir(), 'desc-gdb-'));
  const note: Note = {
    socket: join(folder, 'socket'),
    firmware: kit().firmwareSymbols,
    kernel: kit().kernelSymbols,
  };
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  fs.writeFileSync(data.debuggerNote, JSON.stringify(note));
  return note.socket;
}

function runningMachine(data: DataFolder): Note {
  const note = fs.existsSync(data.debuggerNote)
    ? (JSON.parse(fs.readFileSync(data.debuggerNote, 'utf8')) as Note)
    : undefined;
  if (note !== undefined && fs.existsSync(note.socket)) return note;
  throw new KitError(
    'no machine is running. Start ./desc up, with the same --data, and open its page.',
  );
}

/** GDB reads a command as one line, with a file's name in quotes. */
function quoted(path: string): string {
  if (!fs.existsSync(path) || path.includes('\n')) throw new KitError(`${path}: no such file.`);
  return `"${path.replace(/["\\]/g, '\\$&')}"`;
}

export const gdb = new Command('gdb')
  .summary("attach GDB to the page's machine")
  .description(
    'Attaches GDB to the machine of a running ./desc up, with the symbols of the firmware, the kernel and a program. Each hart is a thread.',
  )
  .usage('[options] [-- GDB-OPTION...]')
  .argument('[gdb-option...]', 'passed on to GDB')
  .option('--program <file>', "the host's copy of a program that runs as an enclave")
  .option(
    '--at <address>',
    'where a position-independent one is loaded, as the Memory view shows',
    asAddress,
    0,
  )
  .option('--data <dir>', 'as given to up')
  .action(
    (more: string[], { program, at, data }: { program?: string; at: number; data?: string }) => {
      const { socket, firmware, kernel } = runningMachine(new DataFolder(data));
      const commands = [
        'set confirm off',
        `file ${quoted(kernel)}`,
        // GDB finds a function that was always inlined only once it has read everything.
        `add-symbol-file ${quoted(firmware)} -readnow -o ${FIRMWARE_ADDRESS}`,
        ...(program === undefined ? [] : [`add-symbol-file ${quoted(program)} -o ${at}`]),
        `target remote ${socket}`,
      ];
      const sources = ['firmware', 'firmware/manager', 'kernel/driver'].flatMap((folder) => [
        '-d',
        home(folder),
      ]);
      // Ctrl-C is GDB's, to stop the machine with.
      process.on('SIGINT', () => undefined);
      const args = ['-q', ...sources, ...commands.flatMap((command) => ['-ex', command]), ...more];
      process.exitCode = spawnSync('gdb-multiarch', args, { stdio: 'inherit' }).status ?? 1;
    },
  );
