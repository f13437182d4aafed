// SPDX-License-Identifier: BSD-2-Clause
// The log of what staff have done. Entries about a student go when that student is erased.
import type { LogEntry } from '../api.ts';
import type { Database } from './database.ts';

export const PAGE = 200;

const ENTRIES = `
  SELECT log.number, time, actor, people.id AS student, lab, what
  FROM log LEFT JOIN people ON people.number = person`;

export class Journal {
  constructor(private readonly db: Database) {}

  add(actor: string, what: string, about: { person?: number; lab?: string } = {}): void {
    this.db.run(
      'INSERT INTO log (time, actor, person, lab, what) VALUES (?, ?, ?, ?, ?)',
      ...[Date.now(), actor, about.person ?? null, about.lab ?? null, what],
    );
  }

  /** Newest first. */
  before(number: number): LogEntry[] {
    return this.db.all(`${ENTRIES} WHERE log.number < ? ORDER BY 1 DESC LIMIT ${PAGE}`, number);
  }

  about(person: number): LogEntry[] {
    return this.db.all(`${ENTRIES} WHERE person = ? ORDER BY 1`, person);
  }
}
