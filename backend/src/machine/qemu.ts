// SPDX-License-Identifier: BSD-2-Clause
// QEMU's command line for a machine. hardware/qemu/src/board.c is the other side.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { kit } from '../kit.ts';
import { openSandbox, type Limits } from '../sandbox/sandbox.ts';
import { COMMAND_LINE, FD, halfOf, imagesOf, type Images } from './board.ts';
import { GIB, HARTS, hasDisk, MEMORY, MIB, type MachineSpec } from './spec.ts';

// H and debug triggers would let Linux past the Manager. Sv39 is the thesis' FU740's paging.
// Without Zawrs a hart waits with `pause`, at which the emulator runs another.
const CPU = 'rv64,h=false,debug=false,sv39=on,zawrs=false';

/** A lab's boot takes about one CPU-second. Most of the memory is only reserved. */
export const limitsFor = ({ cpuSeconds = 30, memory = MEMORY.usual }: MachineSpec): Limits => ({
  cpuSeconds,
  memory: 4 * GIB + memory,
  fileSize: 0,
  mayFork: false,
});

/** The emulator's status when `instructionLimit` has ended it. */
export const OUT_OF_TIME = 3;

function qemuArguments(files: Images, spec: MachineSpec): string[] {
  const half = halfOf(spec);
  const board = [
    'desc,acpi=off',
    `pool-size=${half}`,
    `without-epmp=${Number(spec.machine === 'pmp')}`,
    `parent=${spec.sandboxIn === undefined ? process.pid : 0}`,
    `time-limit=${spec.instructionLimit ?? 0}`,
    `link-fd=${FD.stdin}`,
    `trace-fd=${spec.trace ? FD.trace : 0}`,
    `disk-fd=${hasDisk(spec) ? FD.disk : 0}`,
    `shared-fd=${spec.shared === undefined ? 0 : FD.shared}`,
  ];
  return [
    ['-nodefaults', '-no-user-config', '-display', 'none', '-serial', 'stdio'],
    ['-machine', board.join(','), '-cpu', CPU],
    ['-smp', String(spec.harts ?? HARTS.usual), '-m', `${half / MIB}M`],
    ['-bios', files.firmware, '-kernel', files.kernel, '-initrd', files.rootfs],
    ['-append', COMMAND_LINE],
    // A guest could otherwise fill a gigabyte with translated code.
    spec.sandboxIn === undefined ? [] : ['-accel', 'tcg,tb-size=64'],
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

export async function startQemu(spec: MachineSpec, options: SpawnOptions): Promise<ChildProcess> {
  const { qemu } = kit();
  const device = spec.labDevice;
  const files = { qemu, ...imagesOf(spec), ...(device !== undefined && { device }) };
  const withDevice = (path?: string): SpawnOptions => ({
    ...options,
    env: { ...options.env, DESC_LAB_DEVICE: path },
  });
  if (spec.sandboxIn === undefined)
    return spawn(qemu, qemuArguments(files, spec), withDevice(device));
  const inside = { qemu: './qemu', firmware: 'firmware', kernel: 'kernel', rootfs: 'rootfs' };
  const sandbox = await openSandbox(spec.sandboxIn, { shown: files });
  return sandbox.spawn(
    [inside.qemu, ...qemuArguments(inside, spec)],
    limitsFor(spec),
    withDevice(device && './device'),
  );
}
