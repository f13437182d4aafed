// SPDX-License-Identifier: BSD-2-Clause
// Turns a --root folder into a read-only image that the guest maps as memory. Images are cached,
// so a large tree is packed once, and again only when something in it has changed.
import { spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { causeOf, KitError } from '../errors.ts';
import { cache } from '../kit.ts';
import { GIB, MIB } from './spec.ts';

/** A Debian tree with PyTorch and LAMMPS is about 2 GiB in 50,000 files. */
const ROOT_LIMITS = { bytes: 32 * GIB, files: 1_000_000 };

/** Past this, the images that were used longest ago go. */
const CACHE_LIMITS = { bytes: 16 * GIB, images: 64 };

/** QEMU maps whole pages of the host, whatever their size there. */
const IMAGE_ALIGNMENT = 2 * MIB;

async function checkedFolder(root: string): Promise<string> {
  const folder = await fs.realpath(root).catch((error: unknown) => {
    throw new KitError(`--root ${root}: ${causeOf(error)}.`);
  });
  if (!(await fs.stat(folder)).isDirectory())
    throw new KitError(`--root ${root}: this is a file. Give the folder that holds it.`);
  if (cache('/').startsWith(join(folder, '/')))
    throw new KitError(
      `--root ${root}: it holds the kit's own cache. Give a folder of riscv64 files.`,
    );
  return folder;
}

/** A hash that changes when any name, content, mode or link in the tree does. */
async function survey(folder: string): Promise<{ fingerprint: string; bytes: number }> {
  const find = spawn('find', [folder, '-printf', '%s %i %C@ %T@ %m %y %P\\n']);
  const closed = once(find, 'close');
  const complaints = text(find.stderr);
  const hash = createHash('sha256');
  let [bytes, files] = [0, 0];
  for await (const line of createInterface(find.stdout)) {
    hash.update(`${line}\n`);
    bytes += parseInt(line) || 0;
    if (++files > ROOT_LIMITS.files || bytes > ROOT_LIMITS.bytes) {
      find.kill();
      const limits = `${ROOT_LIMITS.bytes / GIB} GiB in ${ROOT_LIMITS.files.toLocaleString('en')} files`;
      throw new KitError(`--root ${folder}: too large. The most is ${limits}.`);
    }
  }
  if ((await closed)[0] !== 0)
    throw new KitError(
      `--root ${folder}: cannot read all of it. ${(await complaints).split('\n')[0]}`,
    );
  return { fingerprint: hash.digest('hex').slice(0, 32), bytes };
}

async function pack(folder: string, image: string): Promise<void> {
  const partial = `${image}.${randomUUID()}`;
  try {
    // It names each file on its standard output, however many they are.
    const packer = spawn('mkfs.erofs', ['-d0', '-x-1', '--all-root', partial, folder], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const [complaint] = await Promise.all([text(packer.stderr), once(packer, 'close')]);
    if (packer.exitCode !== 0) throw new Error(complaint.trim());
    const { size } = await fs.stat(partial);
    await fs.truncate(partial, Math.ceil(size / IMAGE_ALIGNMENT) * IMAGE_ALIGNMENT);
    await fs.rename(partial, image);
  } catch (error) {
    await fs.rm(partial, { force: true });
    throw new KitError(
      `--root ${folder}: could not pack it. Can you read every file? ${causeOf(error)}`,
    );
  }
}

/** A machine holds its image open, so removing one never harms a run. */
async function evict(images: string, outdatedPrefix: string, current: string): Promise<void> {
  const others = (await fs.readdir(images)).filter((name) => name !== current);
  const stats = await Promise.all(
    others.map((name) => fs.stat(join(images, name)).catch(() => null)),
  );
  const newestFirst = others
    .map((name, index) => ({
      name,
      used: stats[index]?.mtimeMs ?? 0,
      size: stats[index]?.size ?? 0,
    }))
    .sort((a, b) => b.used - a.used);
  let bytes = 0;
  for (const [index, { name, size }] of newestFirst.entries()) {
    bytes += size;
    const outdated = name.startsWith(outdatedPrefix) && name.endsWith('.erofs');
    if (outdated || bytes > CACHE_LIMITS.bytes || index >= CACHE_LIMITS.images)
      await fs.rm(join(images, name), { force: true });
  }
}

export async function openRootImage(root: string): Promise<fs.FileHandle> {
  const folder = await checkedFolder(root);
  const { fingerprint, bytes } = await survey(folder);
  const prefix = createHash('sha256').update(folder).digest('hex').slice(0, 16);
  const images = cache('roots');
  const name = `${prefix}-${fingerprint}.erofs`;

  let image = await fs.open(join(images, name)).catch(() => null);
  if (image === null) {
    if (bytes > GIB) console.error(`desc: Packing ${root}, which later runs will not need to do`);
    await fs.mkdir(images, { recursive: true, mode: 0o700 });
    await pack(folder, join(images, name));
    image = await fs.open(join(images, name));
    await evict(images, prefix, name);
  }
  await image.utimes(new Date(), new Date());
  return image;
}
