// SPDX-License-Identifier: BSD-2-Clause
// What a machine is asked to be and to do, and how it ends.

export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

export const HARTS = { least: 1, usual: 2, most: 8 };
/** Half is the pool. The least leaves Linux room to boot; above the most lies the --root image. */
export const MEMORY = { least: 64 * MIB, usual: GIB, most: 32 * GIB };

export const SEED_SIZE = 32;

const USUAL_SETTINGS = ['PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin', 'HOME=/root'];

/** A job's variables, each as NAME=VALUE under its name: the usual ones, then `settings`. */
export function guestEnvironment(settings: string[] = []): Map<string, string> {
  return new Map(
    [...USUAL_SETTINGS, ...settings].map((setting) => [setting.split('=')[0] ?? '', setting]),
  );
}

export type Job =
  /** A program, with the machine's standard streams as its own. */
  | { kind: 'enclave' | 'native'; argv: string[] }
  /** A root shell, on a terminal that the machine's input and output are joined to. */
  | { kind: 'terminal'; rows: number; columns: number };

/** A root shell that reads its commands from the machine's input. */
export const SCRIPT: Job = { kind: 'native', argv: ['/bin/sh', '-s'] };

export const MACHINES = ['epmp', 'pmp', 'gem5'] as const;
export type MachineKind = (typeof MACHINES)[number];

/** As hardware/gem5/board.py has them. */
export const GEM5_CPUS = ['fast', 'single-cycle', 'in-order'] as const;
export const GEM5_BOARDS = ['fu740', 'default', 'fu540', 'large'] as const;

export interface Gem5Model {
  /** By default in-order for a deterministic run, and otherwise fast. */
  cpu?: (typeof GEM5_CPUS)[number];
  board?: (typeof GEM5_BOARDS)[number];
  encryptMemory?: boolean;
}

export interface MachineSpec extends Gem5Model {
  job: Job;
  /** By default epmp. */
  machine?: MachineKind;
  /** The `images` folder of a Buildroot build, to boot in the place of the kit's own. */
  image?: string;
  harts?: number;
  memory?: number;
  /** A folder to lay over the guest's /. */
  root?: string;
  /** The same, as an image that is packed already. */
  rootImage?: string;
  /** Each as NAME=VALUE. */
  env?: string[];
  /** Use this process's own standard streams, and not pipes. */
  inheritStreams?: boolean;
  /** Record events. The machine then waits whenever `events` is not being read. */
  trace?: boolean;
  /** Count instructions, and run the same way each time. */
  deterministic?: boolean;
  /** The Manager's entropy. By default it is random, or zero in a deterministic run. */
  seed?: Buffer;
  /** What quotes and sealing keys come from. By default, it follows from the seed. */
  deviceKey?: Buffer;
  /** What hardware/qemu/src/coins.c gives, in turn. */
  coins?: boolean[];
  /** A lab's own device, and its settings, as in hardware/include/desc/lab-device.h. */
  labDevice?: string;
  settings?: string;
  /** An open file, which the device shares with that of a second machine. */
  shared?: number;
  /** Makes an `enclave` job a measured one. */
  manifest?: Buffer;
  /** In the place of the kit's own. */
  firmware?: string;
  /** For a guest that runs someone else's code: a scratch folder. `stop` is then abrupt. */
  sandboxIn?: string;
  /** Of the host's, in the sandbox. By default, enough for a lab's boot. */
  cpuSeconds?: number;
  /** In a deterministic run, ends it when the guest's clock has counted this many. */
  instructionLimit?: number;
  /** A Unix socket on which to wait for GDB. */
  gdbSocket?: string;
  /** Boot again after a reset, which otherwise ends the machine. */
  reboots?: boolean;
  timeoutSeconds?: number;
  bootSeconds?: number;
}

export interface Stats {
  instructions: { user: number; supervisor: number; machine: number };
  measuring: number;
}

export interface Gem5Stats extends Stats {
  cycles: number;
  measuring_cycles: number;
}

export type Ending =
  | { kind: 'exit'; status: number; stats?: Stats | Gem5Stats }
  | { kind: 'timeout' }
  | { kind: 'stopped' }
  /** The guest or the emulator failed. `message` names the cause, and quotes the console. */
  | { kind: 'failure'; message: string };

export const hasDisk = (spec: MachineSpec): boolean => (spec.root ?? spec.rootImage) !== undefined;
