// SPDX-License-Identifier: BSD-2-Clause
// The folder of --data, where the server keeps what it stores.
import { mkdir, readdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { causeOf, KitError } from '../errors.ts';
import { userData } from '../user-data.ts';

export class DataFolder {
  /** The student's own files, which are laid over the guest's /. */
  readonly files: string;

  constructor(readonly path = userData()) {
    this.files = resolve(path, 'files');
  }

  async create(): Promise<void> {
    try {
      await mkdir(this.path, { recursive: true, mode: 0o700 });
      await mkdir(this.files, { recursive: true });
    } catch (error) {
      throw new KitError(
        `--data ${this.path}: ${causeOf(error)}. Give a folder that you may write.`,
      );
    }
  }

  /** Nothing while there are no files, which spares the boot a disk. */
  async root(): Promise<string | undefined> {
    await this.create();
    return (await readdir(this.files)).length > 0 ? this.files : undefined;
  }
}
