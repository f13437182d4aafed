// SPDX-License-Identifier: BSD-2-Clause
// The ways to keep a program in one folder. In each, it sees the host's libraries,
// and the files that it is shown, read-only and by their names in that folder.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { machine } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { kit, packed, provide } from '../kit.ts';

export interface View {
  /** Files or folders of the host, by the name that each has inside. */
  shown: Record<string, string>;
  compilers?: boolean;
}

/** Readies `folder`, and returns the start of a command line to which options of confine belong. */
type Way = (folder: string, view: View) => Promise<string[]>;

// Not all of /usr or of /usr/lib: the kit, with its solutions, may well be installed there.
const LIBRARIES = [
  '/lib64',
  '/lib/ld-linux-aarch64.so.1',
  `/lib/${machine()}-linux-gnu`,
  `/usr/lib/${machine()}-linux-gnu`,
];
const COMPILERS = [
  '/usr/bin',
  '/usr/lib/gcc-cross',
  '/usr/libexec/gcc-cross',
  '/usr/riscv64-linux-gnu',
];

const systemIn = (root: string, { compilers }: View): string[] =>
  [...LIBRARIES, ...(compilers ? COMPILERS : [])].filter((path) => fs.existsSync(join(root, path)));

const bubblewrap: Way = (folder, view) => {
  const root = packed('toolbox') ?? '/';
  return Promise.resolve(
    [
      ['bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
      systemIn(root, view).flatMap((path) => ['--ro-bind', join(root, path), path]),
      ['--bind', folder, '/work', '--chdir', '/work'],
      Object.entries(view.shown).flatMap(([name, path]) => ['--ro-bind', path, `/work/${name}`]),
      ['--ro-bind', kit().confine, '/confine', '--remount-ro', '/', '/confine'],
    ].flat(),
  );
};

async function link(folder: string, view: View): Promise<void> {
  for (const [name, path] of Object.entries(view.shown))
    await fs.promises.symlink(path, join(folder, name));
}

/** For a host whose compilers are the kit's, as Landlock cannot put others in their place. */
const landlock: Way = async (folder, view) => {
  if (packed('toolbox')) throw new Error("it cannot use this kit's own compilers");
  await link(folder, view);
  const readable = [...systemIn('/', view), ...Object.values(view.shown)];
  return [kit().confine, ...readable.map((path) => `--read=${path}`), `--write=${folder}`];
};

/** Hard links where they can be had, as the kernel's headers alone are 7,000 files. */
async function copy(from: string, to: string): Promise<void> {
  await fs.promises.mkdir(dirname(to), { recursive: true });
  const sameDisk = fs.statSync(from).dev === fs.statSync(dirname(to)).dev;
  await promisify(execFile)('cp', [sameDisk ? '-alT' : '-aT', fs.realpathSync(from), to]);
}

/** As the user nobody, whose whole file system is the folder above `folder`. */
const user: Way = async (folder, view) => {
  if (process.getuid?.() !== 0) throw new Error('it needs root');
  const root = dirname(folder);
  const toolbox = provide('toolbox');
  for (const path of systemIn(toolbox, view)) await copy(join(toolbox, path), join(root, path));
  for (const [name, path] of Object.entries(view.shown)) await copy(path, join(folder, name));
  // Whatever our umask.
  for (const path of ['', 'lib', 'usr', 'usr/lib', 'usr/libexec'].map((name) => join(root, name)))
    if (fs.existsSync(path)) fs.chmodSync(path, 0o755);
  return [kit().confine, `--nobody-in=${root}`];
};

const none: Way = async (folder, view) => {
  await link(folder, view);
  return [kit().confine];
};

export const WAYS = { bubblewrap, landlock, user, none };
export type WayName = keyof typeof WAYS;
