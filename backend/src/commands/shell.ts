// SPDX-License-Identifier: BSD-2-Clause
import { Command } from 'commander';
import { isatty } from 'node:tty';
import { deviceKey } from '../attestation/quote.ts';
import { KitError } from '../errors.ts';
import { SCRIPT } from '../machine/spec.ts';
import { runInForeground } from './foreground.ts';
import { withRunOptions, type RunOptions } from './options.ts';

function terminalSize(): { rows: number; columns: number } {
  return { rows: process.stdout.rows || 24, columns: process.stdout.columns || 80 };
}

async function interact(options: RunOptions & { deviceKey?: Buffer }): Promise<number> {
  if (options.stats !== undefined)
    throw new KitError('--stats needs a run that can be repeated. Pipe a script into the shell.');
  try {
    return await runInForeground({ kind: 'terminal', ...terminalSize() }, options, (machine) => {
      // Every key, Ctrl-C included, is the guest's.
      process.stdin.setRawMode(true);
      process.stdout.on('resize', () =>
        machine.resize(process.stdout.rows, process.stdout.columns),
      );
    });
  } finally {
    process.stdin.setRawMode(false);
  }
}

export async function openShell(options: RunOptions & { deviceKey?: Buffer }): Promise<void> {
  process.exitCode = await (isatty(0) ? interact(options) : runInForeground(SCRIPT, options));
}

export const shell = withRunOptions(new Command('shell'))
  .summary('open a root shell in the guest')
  .description(
    'Opens a root shell in the guest, where desc-run PROGRAM starts an enclave. ' +
      'With a pipe as input, it runs that script and prints only its output.',
  )
  .action((options: RunOptions) => openShell({ ...options, deviceKey: deviceKey() }));
