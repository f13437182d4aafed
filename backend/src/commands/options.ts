// SPDX-License-Identifier: BSD-2-Clause
// The options that describe a machine, for each command that boots one.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseAddress } from '../../../trace/src/views/epmp.ts';
import { KitError } from '../errors.ts';
import { imagesOf } from '../machine/board.ts';
import { requireGem5 } from '../machine/gem5.ts';
import {
  GIB,
  GEM5_BOARDS,
  GEM5_CPUS,
  HARTS,
  MACHINES,
  MEMORY,
  MIB,
  type Gem5Model,
  type MachineKind,
} from '../machine/spec.ts';

/** A timer cannot be set for much longer. */
const LONGEST_TIMEOUT_SECONDS = 7 * 24 * 3600;

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return Number(text);
  };
}

export function asAddress(text: string): number {
  const address = parseAddress(text);
  if (address === undefined) throw new InvalidArgumentError('Give an address in hexadecimal.');
  return address;
}

function parseMemory(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([MG])(?:i?B)?$/i.exec(text.trim()) ?? [];
  if (unit === undefined)
    throw new InvalidArgumentError('Give a size with its unit, such as 512M or 2G.');
  const bytes = Number(amount) * (unit.toUpperCase() === 'G' ? GIB : MIB);
  if (bytes < MEMORY.least || bytes > MEMORY.most)
    throw new InvalidArgumentError(`Give from ${MEMORY.least / MIB}M to ${MEMORY.most / GIB}G.`);
  return bytes;
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && seconds <= LONGEST_TIMEOUT_SECONDS))
    throw new InvalidArgumentError(
      `Give a number of seconds, above 0 and up to ${LONGEST_TIMEOUT_SECONDS}.`,
    );
  return seconds;
}

export function addSetting(text: string, settings: string[] = []): string[] {
  if (!/^[^=]+=/.test(text)) throw new InvalidArgumentError('Give it as NAME=VALUE.');
  return [...settings, text];
}

export interface BoardOptions extends Gem5Model {
  image?: string;
  machine: MachineKind;
  root?: string;
  harts: number;
  memory: number;
  env?: string[];
}

export const imageOption = (): Option =>
  new Option('--image <dir>', 'boot the images folder of a Buildroot build');

function checkBoard({ machine, image, cpu, board, encryptMemory }: BoardOptions): void {
  if (machine === 'gem5') requireGem5();
  else if (cpu ?? board ?? encryptMemory)
    throw new KitError('--cpu, --board and --encrypt-memory need --machine gem5.');
  if (image !== undefined) imagesOf({ image });
}

export function withBoardOptions(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--machine <kind>',
        'QEMU with ePMP, QEMU with standard hardware, or the gem5 of $GEM5',
      )
        .choices(MACHINES)
        .default('epmp'),
    )
    .addOption(imageOption())
    .option('--root <dir>', "a riscv64 tree to lay over the guest's /; it is never changed")
    .option(
      '--harts <n>',
      `${HARTS.least} to ${HARTS.most}`,
      wholeNumber(HARTS.least, HARTS.most),
      HARTS.usual,
    )
    .addOption(
      new Option('--memory <size>', 'such as 2G; half of it is the enclave pool')
        .argParser(parseMemory)
        .default(MEMORY.usual, `${MEMORY.usual / GIB}G`),
    )
    .option('--env <name=value>', 'set a variable in the guest; repeat for more', addSetting)
    .addOption(
      new Option(
        '--cpu <model>',
        "gem5's core (default: in-order with --stats, or else fast)",
      ).choices(GEM5_CPUS),
    )
    .addOption(
      new Option(
        '--board <name>',
        "gem5's caches and TLB, from the thesis (default: fu740)",
      ).choices(GEM5_BOARDS),
    )
    .option('--encrypt-memory', "delay gem5's accesses to the pool's memory by 30 ns")
    .hook('preAction', (used) => checkBoard(used.opts<BoardOptions>()));
}

export interface RunOptions extends BoardOptions {
  trace?: string;
  stats?: string;
  timeout?: number;
}

export function withRunOptions(command: Command): Command {
  return withBoardOptions(command)
    .option('--trace <file>', 'write the events as JSON Lines')
    .option('--stats <file>', 'run deterministically, and write the instruction counts as JSON')
    .option('--timeout <seconds>', 'stop the machine after this long, and exit 124', parseSeconds);
}
