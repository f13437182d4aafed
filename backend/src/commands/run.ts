// SPDX-License-Identifier: BSD-2-Clause
import { Command, Option } from 'commander';
import { readManifest } from '../attestation/manifest.ts';
import { deviceKey } from '../attestation/quote.ts';
import { runInForeground } from './foreground.ts';
import { withRunOptions, type RunOptions } from './options.ts';

interface Options extends RunOptions {
  native?: boolean;
  manifest?: string;
}

export const run = withRunOptions(new Command('run'))
  .summary('run a program as an enclave')
  .description(
    "Boots a machine and runs a program as an enclave. Its standard streams and exit status are the program's own.",
  )
  .usage('[options] -- PROGRAM [ARG...]')
  .argument('<program...>', 'a path in the guest, and its arguments')
  .option('--native', 'run it as a plain process, for comparison')
  .addOption(
    new Option(
      '--manifest <file>',
      'run it measured, with the identity and the environment of this manifest',
    ).conflicts(['native', 'env']),
  )
  .passThroughOptions()
  .action(async (argv: string[], { native, manifest, ...options }: Options) => {
    const measured = manifest !== undefined && {
      manifest: readManifest(manifest),
      deviceKey: deviceKey(),
    };
    const kind = native ? 'native' : 'enclave';
    process.exitCode = await runInForeground({ kind, argv }, { ...options, ...measured });
  });
