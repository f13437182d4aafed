// SPDX-License-Identifier: BSD-2-Clause
// QEMU's command line for a machine. hardware/qemu/src/board.c is the other side.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { kit } from '../kit.ts';
import { openSandbox } from '../sandbox/sandbox.ts';
import { GIB, HARTS, hasDisk, MEMORY, MIB, type MachineSpec } from './spec.ts';

/** The emulator's descriptors. The link's four are in the order of its channels. */
export const FD = {
  console: 1,
  log: 2,
  stdin: 3,
  stdout: 4,
  stderr: 5,
  control: 6,
  trace: 7,
  disk: 8,
};

const POOL_ALIGNMENT = 4 * MIB;

// H and debug triggers would let Linux past the Manager. Sv39 is the thesis' FU740's paging.
// Without Zawrs a hart waits with `pause`, at which the emulator runs another.
const CPU = 'rv64,h=false,debug=false,sv39=on,zawrs=false';

/** A lab's boot takes about one CPU-second. Most of the memory is only reserved. */
export const SANDBOXED = { cpuSeconds: 30, memory: 4 * GIB, fileSize: 0, mayFork: false };

/** The emulator's status when `instructionLimit` has ended it. */
export const OUT_OF_TIME = 3;

type Files = Record<'qemu' | 'firmware' | 'kernel' | 'rootfs', string>;

function qemuArguments(files: Files, spec: MachineSpec): string[] {
  const half = Math.floor((spec.memory ?? MEMORY.usual) / 2 / POOL_ALIGNMENT) * POOL_ALIGNMENT;
  const board = [
    'desc,acpi=off',
    `pool-size=${half}`,
    `without-epmp=${Number(spec.machine === 'pmp')}`,
    `parent=${spec.sandboxIn === undefined ? process.pid : 0}`,
    `time-limit=${spec.instructionLimit ?? 0}`,
    `link-fd=${FD.stdin}`,
    `trace-fd=${spec.trace ? FD.trace : 0}`,
    `disk-fd=${hasDisk(spec) ? FD.disk : 0}`,
  ];
  return [
    ['-nodefaults', '-no-user-config', '-display', 'none', '-serial', 'stdio'],
    ['-machine', board.join(','), '-cpu', CPU],
    ['-smp', String(spec.harts ?? HARTS.usual), '-m', `${half / MIB}M`],
    ['-bios', files.firmware, '-kernel', files.kernel, '-initrd', files.rootfs],
    ['-append', 'console=ttyS0 earlycon loglevel=6 panic=-1'],
    spec.gdbSocket === undefined
      ? []
      : [
          '-chardev',
          `socket,id=gdb,server=on,wait=off,path=${spec.gdbSocket.replaceAll(',', ',,')}`,
          '-gdb',
          'chardev:gdb',
        ],
    spec.reboots ? [] : ['-no-reboot'],
    spec.deterministic
      ? ['-icount', 'shift=0,sleep=off', '-seed', '1', '-rtc', 'base=2030-01-01,clock=vm']
      : [],
  ].flat();
}

export async function startEmulator(
  spec: MachineSpec,
  options: SpawnOptions,
): Promise<ChildProcess> {
  const { qemu, firmware, kernel, rootfs } = kit();
  const files = { qemu, firmware: spec.firmware ?? firmware, kernel, rootfs };
  if (spec.sandboxIn === undefined) return spawn(qemu, qemuArguments(files, spec), options);
  const inside = { qemu: './qemu', firmware: 'firmware', kernel: 'kernel', rootfs: 'rootfs' };
  const sandbox = await openSandbox(spec.sandboxIn, { shown: files });
  return sandbox.spawn([inside.qemu, ...qemuArguments(inside, spec)], SANDBOXED, options);
}
