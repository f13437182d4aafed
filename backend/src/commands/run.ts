// SPDX-License-Identifier: BSD-2-Clause
import { Command } from 'commander';
import { runInForeground } from './foreground.ts';
import { withRunOptions, type RunOptions } from './options.ts';

export const run = withRunOptions(new Command('run'))
  .summary('run a program as an enclave')
  .description(
    "Boots a machine and runs a program as an enclave. Its standard streams and exit status are the program's own.",
  )
  .usage('[options] -- PROGRAM [ARG...]')
  .argument('<program...>', 'a path in the guest, and its arguments')
  .option('--native', 'run it as a plain process, for comparison')
  .passThroughOptions()
  .action(async (argv: string[], options: RunOptions & { native?: boolean }) => {
    const kind = options.native ? 'native' : 'enclave';
    process.exitCode = await runInForeground({ kind, argv }, options);
  });
