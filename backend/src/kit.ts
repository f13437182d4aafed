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

/** For a process that outlives edits to the sources. */
export const forgetBuilds = (): void => provided.clear();

/** The folder that a script of setup/ prints, once it has built it. */
export function builtBy(script: string, ...args: string[]): string {
  const key = JSON.stringify([script, args]);
  let folder = provided.get(key);
  if (folder === undefined) {
    const { status, stdout } = spawnSync(home(script), args, {
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
    });
    if (status !== 0) throw new ReportedError();
    folder = stdout.trim();
    provided.set(key, folder);
  }
  return folder;
}

/** A kit that `desc pack` made has its parts with it, and no sources. */
export const packed = (part: string): string | undefined =>
  existsSync(home('built', part)) ? realpathSync(home('built', part)) : undefined;

export function requireSources(what: string): void {
  if (packed('kit')) throw new KitError(`this is a packed kit, which has no ${what}.`);
}

/** The folder that holds one part of the top Makefile. */
export const provide = (part: string): string => packed(part) ?? builtBy('setup/provide', part);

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
  gem5Board: string;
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
    gem5Board: join(folder, 'gem5'),
  };
}
