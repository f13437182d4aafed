// SPDX-License-Identifier: BSD-2-Clause
// The commands whose work is done by the build and by scripts of the checkout.
import { Command } from 'commander';
import { spawnSync } from 'node:child_process';
import { home, kit, requireSources } from '../kit.ts';
import { buildOnImage } from '../machine/board.ts';
import { imageOption } from './options.ts';

function handOver(script: string, args: string[] = []): void {
  process.exitCode = spawnSync(home(script), args, { stdio: 'inherit' }).status ?? 1;
}

export const build = new Command('build')
  .description('install and build whatever is missing')
  .action(() => {
    kit();
    console.error('desc: The kit is ready.');
  });

export const doctor = new Command('doctor')
  .description('say what is missing or unsupported on this host')
  .action(() => handOver('setup/doctor'));

export const root = new Command('root')
  .description("make a tree for --root from Debian's riscv64 packages and all that they need")
  .argument('<dir>', 'a new folder, or one that this command made before')
  .argument('<package...>', 'such as python3-numpy')
  .action((folder: string, packages: string[]) => handOver('setup/root', [folder, ...packages]));

export const test = new Command('test')
  .description('run the linters, the type checks and all tests')
  .argument('[filter...]', 'run only the test files whose names hold one of these, and no linter')
  .addOption(imageOption())
  .action((filters: string[], { image }: { image?: string }) => {
    if (image !== undefined) buildOnImage(image);
    requireSources('tests');
    handOver('tests/run', filters);
  });

export const bench = new Command('bench')
  .description('measure every figure that the docs state')
  .argument('[group...]', 'measure only these groups; "list" names them')
  .action((groups: string[]) => {
    requireSources('benchmarks');
    handOver('bench/run', groups);
  });
