// SPDX-License-Identifier: BSD-2-Clause
// A student's files for one lab. The folder is one of `lab start`'s, so any editor may work on it
// too; whatever a save would overwrite unseen goes to the file's history first.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { filesOf, HALVES, WRITTEN_PART, type Lab } from '../grader/manifest.ts';
import { RECORD, startingText } from '../grader/student-folder.ts';
import { sourceIn } from '../grader/submission.ts';
import { writeWhole } from '../text-file.ts';
import type { DataFolder } from './data-folder.ts';
import type { LabFile, OldText, Saved } from './lab-api.ts';
import { HttpError } from './routes.ts';

/** Of each file. A solution's 200 versions take less than 1 MiB. */
const KEPT = { versions: 200, bytes: 8 * 2 ** 20 };
const TYPING_BETWEEN_VERSIONS_MS = 60_000;

const versionOf = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 16);

export const ownFilesOf = (lab: Lab): string[] => [...filesOf(lab), WRITTEN_PART];

export class Workspace {
  readonly folder: string;
  /** Its last report and that report's traces. */
  readonly results: string;
  private readonly history: string;

  constructor(
    data: DataFolder,
    readonly lab: Lab,
  ) {
    this.folder = resolve(data.path, 'labs', lab.id);
    this.results = resolve(data.path, 'results', lab.id);
    this.history = resolve(data.path, 'history', lab.id);
  }

  /** That file is written last. */
  get started(): boolean {
    return fs.existsSync(join(this.folder, RECORD));
  }

  halfOf(name: string): LabFile['half'] {
    return HALVES.find((half) => this.lab.halves[half].file === name);
  }

  /** The student's own, and then those that are there to be read. */
  files(): LabFile[] {
    const own = ownFilesOf(this.lab);
    const given = fs
      .readdirSync(this.folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.[ch]$|^primer\.md$/.test(name));
    const byDepth = given.sort(
      (a, b) => a.split('/').length - b.split('/').length || a.localeCompare(b),
    );
    return [...new Set([...own, ...byDepth])].map((name) => {
      const text = sourceIn(this.folder, name)?.toString() ?? '';
      const half = this.halfOf(name);
      return {
        name,
        text,
        version: versionOf(text),
        editable: own.includes(name),
        half,
        label: half && this.lab.halves[half].label,
      };
    });
  }

  /** `base` is the version that the editor started from. With `keep`, the old text stays in any case. */
  save(name: string, text: string, base: string, keep: boolean): Saved {
    const path = join(this.folder, this.editable(name));
    const old = fs.existsSync(path) ? fs.readFileSync(path) : Buffer.alloc(0);
    const replacedOther = versionOf(old.toString()) !== base && old.toString() !== text;
    const [newest = 0] = this.times(name);
    const dueAnyway =
      Date.now() - newest > TYPING_BETWEEN_VERSIONS_MS || text.length < old.length / 2;
    if (old.length > 0 && old.toString() !== text && (keep || replacedOther || dueAnyway)) {
      writeWhole(join(this.history, name, String(Math.max(Date.now(), newest + 1))), old);
      this.forgetOldest(name);
    }
    writeWhole(path, text);
    return { version: versionOf(text), replacedOther };
  }

  /** Newest first, down to the starting text. */
  oldTexts(name: string): OldText[] {
    const half = this.halfOf(this.editable(name));
    const start = half
      ? startingText(this.lab, this.lab.halves[half])
      : fs.readFileSync(join(this.lab.folder, 'start', name), 'utf8');
    const kept = this.times(name).map((time) => ({
      time,
      text: fs.readFileSync(join(this.history, name, String(time)), 'utf8'),
    }));
    return [...kept, { text: start }];
  }

  private forgetOldest(name: string): void {
    let bytes = 0;
    for (const [index, time] of this.times(name).entries()) {
      const path = join(this.history, name, String(time));
      bytes += fs.statSync(path).size;
      if (index >= KEPT.versions || bytes > KEPT.bytes) fs.rmSync(path);
    }
  }

  private editable(name: string): string {
    if (name === WRITTEN_PART || this.halfOf(name)) return name;
    throw new HttpError(404, 'That is no file of yours in this lab.');
  }

  private times(name: string): number[] {
    const folder = join(this.history, name);
    return (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
      .map(Number)
      .filter(Boolean)
      .sort((a, b) => b - a);
  }
}
