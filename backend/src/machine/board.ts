// SPDX-License-Identifier: BSD-2-Clause
// What every kind of machine is given: the files that it boots, its memory, and its descriptors.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { KitError } from '../errors.ts';
import { kit, requireSources } from '../kit.ts';
import { MEMORY, MIB, type MachineSpec } from './spec.ts';

/** The link's four are in the order of its channels. */
export const FD = {
  console: 1,
  log: 2,
  stdin: 3,
  stdout: 4,
  stderr: 5,
  control: 6,
  trace: 7,
  disk: 8,
  shared: 9,
  peer: 10,
};

export const COMMAND_LINE = 'console=ttyS0 earlycon loglevel=6 panic=-1';

const POOL_ALIGNMENT = 4 * MIB;

/** The size of Linux's memory, and of the pool. */
export const halfOf = ({ memory = MEMORY.usual }: MachineSpec): number =>
  Math.floor(memory / 2 / POOL_ALIGNMENT) * POOL_ALIGNMENT;

export type Images = Record<'firmware' | 'kernel' | 'rootfs', string>;

/** In the `images` folder of a Buildroot build. */
function imageFile(folder: string, name: string): string {
  if (existsSync(resolve(folder, name))) return resolve(folder, name);
  throw new KitError(
    `--image ${folder}: it has no ${name}. Give the folder output/images of a build of desc_defconfig.`,
  );
}

export function imagesOf({ image, firmware }: Pick<MachineSpec, 'image' | 'firmware'>): Images {
  if (image === undefined) {
    const own = kit();
    return { firmware: firmware ?? own.firmware, kernel: own.kernel, rootfs: own.rootfs };
  }
  return {
    firmware: firmware ?? imageFile(image, 'firmware.bin'),
    kernel: imageFile(image, 'Image'),
    rootfs: imageFile(image, 'rootfs.cpio'),
  };
}

/** From now on the kit has that image's kernel and root files, and builds the labs for them. */
export function buildOnImage(image: string): void {
  requireSources('means to build labs for another image');
  for (const name of ['Image', 'rootfs.cpio', 'headers', 'vmlinux']) imageFile(image, name);
  process.env.DESC_IMAGE = resolve(image);
}
