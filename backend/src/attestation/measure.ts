// SPDX-License-Identifier: BSD-2-Clause
// Finds all that a program will load, and makes its manifest.
import { posix } from 'node:path';
import { text } from 'node:stream/consumers';
import { KitError } from '../errors.ts';
import { Machine } from '../machine/machine.ts';
import { guestEnvironment } from '../machine/spec.ts';
import { isElf, readElf } from './elf.ts';
import { encodeManifest, HEAD_SIZE } from './manifest.ts';
import { Tree } from './tree.ts';

export interface Request {
  root: string;
  argv: string[];
  env?: string[];
  /** Files that the program will dlopen or map, and folders of libraries. */
  with?: string[];
}

function findProgram(tree: Tree, name: string, path = ''): string {
  const folders = name.includes('/') ? [''] : path.replace('PATH=', '').split(':');
  const candidates = folders.map((folder) => posix.join('/', folder, name));
  const found = candidates.find((candidate) => tree.kindOf(candidate) === 'file');
  if (found === undefined) throw new KitError(`${name}: no such program in ${tree.root}.`);
  return found;
}

/** The loader itself says, in a machine, where each library is. It runs none of them. */
async function librariesOf(paths: string[], loader: string, request: Request): Promise<string[]> {
  const script = 'for file; do "$0" --inhibit-cache --list "$file"; done';
  const machine = await Machine.boot({
    job: { kind: 'native', argv: ['/usr/lib/desc/busybox', 'sh', '-c', script, loader, ...paths] },
    root: request.root,
    env: request.env,
  });
  const [found, complaints, ending] = await Promise.all([
    text(machine.stdout),
    text(machine.stderr),
    machine.ended,
  ]);
  if (ending.kind === 'failure') throw new KitError(ending.message);
  if (complaints !== '') throw new KitError(`the program's loader says: ${complaints.trim()}`);
  return [...found.matchAll(/ => (.*) \(0x\w+\)$/gm)].flatMap(([, path]) => path ?? []);
}

function* listed(tree: Tree, paths: string[]): Generator<{ name: string; bytes: Buffer }> {
  const seen = new Set<string>();
  for (const path of paths) {
    const name = posix.basename(path);
    if (seen.has(`${tree.find(path)}/${name}`)) continue;
    seen.add(`${tree.find(path)}/${name}`);
    const bytes = tree.read(path);
    if (isElf(bytes) && readElf(bytes, path).headers.end > HEAD_SIZE)
      throw new KitError(`${path}: its program headers must lie in its first ${HEAD_SIZE} bytes.`);
    yield { name, bytes };
  }
}

export async function measure(request: Request): Promise<Buffer> {
  const tree = new Tree(request.root);
  if (tree.kindOf('/') !== 'folder') throw new KitError(`--root ${request.root}: no such folder.`);
  const environment = guestEnvironment(request.env);
  const path = findProgram(tree, request.argv[0] ?? '', environment.get('PATH'));
  const program = readElf(tree.read(path), path);
  if (program.runsItsStack)
    throw new KitError(`${path}: a measured program cannot have an executable stack.`);

  const extras = (request.with ?? []).flatMap((extra) =>
    tree.kindOf(extra) === 'folder'
      ? tree.filesUnder(extra).filter((file) => /\.so(\.\d+)*$/.test(file))
      : extra,
  );
  const linked = [path, ...extras.filter((extra) => isElf(tree.read(extra)))];
  const loader =
    program.loader === undefined ? undefined : readElf(tree.read(program.loader), program.loader);
  const libraries =
    program.loader === undefined ? [] : await librariesOf(linked, program.loader, request);
  return encodeManifest({
    program,
    loader,
    argv: request.argv,
    environment: [...environment.values()],
    files: listed(tree, [...extras, ...libraries].sort()),
  });
}
