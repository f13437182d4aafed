// SPDX-License-Identifier: BSD-2-Clause
// Backing a class up, restoring it, and starting a new term.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { KitError } from '../errors.ts';
import { makeNew } from '../make-new.ts';
import { classFolder, DATABASE, newKey, Store, takeFolder, WORKSPACES } from './store/store.ts';

export const COMMAND_LINE = 'the command line';

/** GNU tar exits 1 for a file that changed as it read it. Each is replaced whole, so that is no harm. */
function tar(...args: string[]): void {
  const { status, stderr } = spawnSync('tar', args, { encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0 && !(status === 1 && args[0] === '--create'))
    throw new KitError(stderr.trim().split('\n').slice(0, 3).join('\n'));
}

/** The server may be running. Traces of practice runs are left out. */
export function backUp({ db, folder }: Store, out: string): Promise<void> {
  return makeNew(out, (draft, scratch) => {
    db.run('VACUUM INTO ?', join(scratch, DATABASE));
    fs.writeFileSync(draft, '', { mode: 0o600 });
    const kept = ['format', 'files', WORKSPACES].filter((name) =>
      fs.existsSync(join(folder.path, name)),
    );
    tar(
      ...[
        '--create',
        '--use-compress-program=gzip -1',
        `--file=${draft}`,
        `--exclude=${WORKSPACES}/*/results/*.jsonl`,
      ],
      ...[`--directory=${scratch}`, DATABASE, `--directory=${resolve(folder.path)}`, ...kept],
    );
    // A new term erases what this holds.
    const file = fs.openSync(draft, 'r');
    fs.fsyncSync(file);
    fs.closeSync(file);
  });
}

export function restore(archive: string, data?: string): Promise<void> {
  const { path } = classFolder(data);
  fs.mkdirSync(resolve(path, '..'), { recursive: true });
  return makeNew(
    path,
    (draft) => {
      fs.mkdirSync(draft, { mode: 0o700 });
      tar('--extract', '--no-same-owner', `--file=${resolve(archive)}`, `--directory=${draft}`);
      if (!fs.existsSync(join(draft, DATABASE)))
        throw new KitError(`${archive} is no backup of a class.`);
      const { db } = Store.existing(draft);
      const found = db.value<string>('PRAGMA integrity_check');
      if (found !== 'ok') throw new KitError(`${archive} is damaged: ${found}`);
    },
    '--data',
  );
}

/** Instructors stay, with their links. */
export async function startTerm(store: Store, archive: string): Promise<void> {
  const { db, folder, journal } = store;
  await takeFolder(folder);
  await backUp(store, archive);
  db.atomically(() => {
    db.run("DELETE FROM people WHERE role != 'instructor'");
    for (const table of ['submissions', 'adjustments', 'log']) db.run(`DELETE FROM ${table}`);
    store.set('key', newKey());
    store.set('roster', '');
    journal.add(COMMAND_LINE, 'Began a new term, with a new key');
  });
  fs.rmSync(join(folder.path, WORKSPACES), { recursive: true, force: true });
  db.run('VACUUM');
  db.flush();
}
