// SPDX-License-Identifier: BSD-2-Clause
// QEMU's command line for a machine. hardware/qemu/src/board.c is the other side.
import { confinement } from '../bubblewrap.ts';
import type { Kit } from '../kit.ts';
import { HARTS, MEMORY, MIB, type MachineSpec } from './spec.ts';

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

function qemuArguments(kit: Kit, spec: MachineSpec): string[] {
  const half = Math.floor((spec.memory ?? MEMORY.usual) / 2 / POOL_ALIGNMENT) * POOL_ALIGNMENT;
  const board = [
    'desc,acpi=off',
    `pool-size=${half}`,
    `parent=${spec.sandboxed ? 0 : process.pid}`,
    `link-fd=${FD.stdin}`,
    `trace-fd=${spec.trace ? FD.trace : 0}`,
    `disk-fd=${spec.root === undefined ? 0 : FD.disk}`,
  ];
  return [
    ['-nodefaults', '-no-user-config', '-display', 'none', '-serial', 'stdio'],
    ['-machine', board.join(','), '-cpu', CPU],
    ['-smp', String(spec.harts ?? HARTS.usual), '-m', `${half / MIB}M`],
    ['-bios', spec.firmware ?? kit.firmware, '-kernel', kit.kernel, '-initrd', kit.rootfs],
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

export function emulatorCommand(kit: Kit, spec: MachineSpec): [program: string, args: string[]] {
  const args = qemuArguments(kit, spec);
  if (!spec.sandboxed) return [kit.qemu, args];
  const files = [kit.qemu, spec.firmware ?? kit.firmware, kit.kernel, kit.rootfs];
  const shown = Object.fromEntries(files.map((file) => [file, file]));
  return ['bwrap', [...confinement(shown), '--remount-ro', '/', kit.qemu, ...args]];
}
