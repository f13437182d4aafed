// SPDX-License-Identifier: BSD-2-Clause
// The folder of --data, where the server keeps what it stores.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { causeOf, KitError } from '../errors.ts';
import { userData } from '../user-data.ts';

/** Of the folder's layout, which docs/page.md gives. */
const FORMAT = 1;

export class DataFolder {
  /** The student's own files, which are laid over the guest's /. */
  readonly files: string;

  constructor(readonly path = userData()) {
    this.files = resolve(path, 'files');
  }

  /** Where `./desc gdb` finds the running machine. */
  get debuggerNote(): string {
    return resolve(this.path, 'debugger.json');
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
    const note = resolve(this.path, 'format');
    const format = await readFile(note, 'utf8').catch(() => '');
    if (Number(format) > FORMAT)
      throw new KitError(
        `--data ${this.path}: a newer kit wrote this folder, in format ${Number(format)}. Use that kit.`,
      );
    if (format === '') await writeFile(note, `${FORMAT}\n`);
  }

  /** Nothing while there are no files, which spares the boot a disk. */
  async root(): Promise<string | undefined> {
    await this.create();
    return (await readdir(this.files)).length > 0 ? this.files : undefined;
  }
}
