// SPDX-License-Identifier: BSD-2-Clause
// All that a class keeps, in its data folder.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { KitError } from '../../errors.ts';
import { lock } from '../../lock.ts';
import { DataFolder } from '../../server/data-folder.ts';
import { linkTo } from '../../server/gate.ts';
import { userData } from '../../user-data.ts';
import { Adjustments } from './adjustments.ts';
import { Database } from './database.ts';
import { Journal } from './journal.ts';
import { People, type Person } from './people.ts';
import { Regrades } from './regrades.ts';
import { Submissions } from './submissions.ts';

export const DATABASE = 'class.db';
export const WORKSPACES = 'people';

export const classFolder = (data = userData('class')): DataFolder => new DataFolder(data);

export const newKey = (): string => randomBytes(32).toString('hex');

/** For a server, and for what must not happen under one. A server that was killed lets go soon. */
export async function takeFolder({ path }: DataFolder): Promise<void> {
  if ((await lock(join(path, 'class.lock'), 2)) === undefined)
    throw new KitError(`a server is running on ${path}. Stop it first.`);
}

export class Store {
  readonly db;
  readonly people;
  readonly submissions;
  readonly regrades;
  readonly adjustments;
  readonly journal;

  static existing(data?: string): Store {
    const folder = classFolder(data);
    if (existsSync(join(folder.path, DATABASE))) return new Store(folder);
    throw new KitError(`${folder.path} holds no class. Give the --data of ./desc up --course.`);
  }

  constructor(readonly folder: DataFolder) {
    const db = (this.db = new Database(join(folder.path, DATABASE)));
    this.journal = new Journal(db);
    this.people = new People(db, this.journal);
    this.submissions = new Submissions(db);
    this.regrades = new Regrades(db);
    this.adjustments = new Adjustments(db);
    if (db.value('SELECT count(*) FROM course') === 0)
      db.run("INSERT INTO course VALUES (?, '', '')", newKey());
  }

  get key(): Buffer {
    return Buffer.from(this.setting('key'), 'hex');
  }

  setting(name: 'key' | 'address' | 'roster'): string {
    return this.db.value<string>(`SELECT ${name} FROM course`) ?? '';
  }

  set(name: 'key' | 'address' | 'roster', value: string): void {
    if (this.setting(name) !== value) this.db.run(`UPDATE course SET ${name} = ?`, value);
  }

  linkOf({ token }: Person): string {
    return linkTo(this.setting('address'), token);
  }

  /** It has the layout of one person's own data folder. */
  workspaceOf({ number }: Person): DataFolder {
    return new DataFolder(join(this.folder.path, WORKSPACES, String(number)));
  }
}
