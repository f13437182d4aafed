// SPDX-License-Identifier: BSD-2-Clause
// A --root tree as the guest sees it: a link that starts with / stays inside the tree.
import * as fs from 'node:fs';
import { join, posix } from 'node:path';
import { causeOf, KitError } from '../errors.ts';

/** As in Linux. */
const MOST_LINKS = 40;

export class Tree {
  constructor(readonly root: string) {}

  /** The host's path for a path of the guest, if anything is there. */
  find(path: string): string | undefined {
    const left = path.split('/');
    let [here, links] = ['/', 0];
    for (let name = left.shift(); name !== undefined; name = left.shift()) {
      const next = posix.join(here, name);
      const status = this.statusOf(next);
      if (status === undefined) return undefined;
      if (status.isSymbolicLink()) {
        if (++links > MOST_LINKS) return undefined;
        const target = fs.readlinkSync(join(this.root, next));
        left.unshift(...target.split('/'));
        if (target.startsWith('/')) here = '/';
      } else here = next;
    }
    return join(this.root, here);
  }

  kindOf(path: string): 'file' | 'folder' | undefined {
    const found = this.find(path);
    const status = found === undefined ? undefined : fs.statSync(found);
    return status?.isFile() ? 'file' : status?.isDirectory() ? 'folder' : undefined;
  }

  read(path: string): Buffer {
    if (this.kindOf(path) !== 'file') throw new KitError(`${path}: no such file in ${this.root}.`);
    try {
      return fs.readFileSync(this.find(path) ?? '');
    } catch (error) {
      throw new KitError(`${path}: ${causeOf(error)}.`);
    }
  }

  /** The files in a folder and below it, in an order that is the same on every host. */
  filesUnder(folder: string): string[] {
    return fs
      .readdirSync(this.find(folder) ?? '', { withFileTypes: true })
      .flatMap((entry) => {
        const path = posix.join(folder, entry.name);
        return entry.isDirectory()
          ? this.filesUnder(path)
          : this.kindOf(path) === 'file'
            ? path
            : [];
      })
      .sort();
  }

  private statusOf(path: string): fs.Stats | undefined {
    try {
      return fs.lstatSync(join(this.root, path));
    } catch {
      return undefined;
    }
  }
}
