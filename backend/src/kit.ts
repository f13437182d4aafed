// SPDX-License-Identifier: BSD-2-Clause
// Where the built parts are. Asking for one builds it, if it is missing or out of date.
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { KitError, ReportedError } from './errors.ts';

function fromScript(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new KitError(`${name} is not set. Start the kit with ./desc.`);
  return value;
}

/** The checkout. */
export const home = (...path: string[]): string => join(fromScript('DESC_HOME'), ...path);

export const cache = (...path: string[]): string => join(fromScript('DESC_CACHE'), ...path);

const provided = new Map<string, string>();

/** A kit that `desc pack` made has its parts with it, and no sources. */
export const packed = (part: string): string | undefined =>
  existsSync(home('built', part)) ? realpathSync(home('built', part)) : undefined;

/** The folder that holds one part of the top Makefile. */
export function provide(part: string): string {
  let folder = provided.get(part) ?? packed(part);
  if (folder === undefined) {
    const { status, stdout } = spawnSync(home('setup/provide'), [part], {
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
    });
    if (status !== 0) throw new ReportedError();
    folder = stdout.trim();
    provided.set(part, folder);
  }
  return folder;
}

export interface Kit {
  qemu: string;
  firmware: string;
  kernel: string;
  rootfs: string;
  /** For a debugger. */
  firmwareSymbols: string;
  kernelSymbols: string;
  /** What kernel modules compile against. */
  kernelHeaders: string;
  /** The LIBRARIES of firmware/Makefile. */
  firmwareLibraries: string;
  confine: string;
}

export function kit(): Kit {
  const folder = provide('kit');
  return {
    qemu: join(folder, 'qemu/qemu-system-riscv64'),
    firmware: join(folder, 'firmware/firmware.bin'),
    kernel: join(folder, 'linux/Image'),
    rootfs: join(folder, 'rootfs/rootfs.cpio'),
    firmwareSymbols: join(folder, 'firmware/firmware.elf'),
    kernelSymbols: join(folder, 'linux/vmlinux'),
    kernelHeaders: join(folder, 'linux/headers'),
    firmwareLibraries: join(folder, 'libraries'),
    confine: join(folder, 'confine/confine'),
  };
}
