// SPDX-License-Identifier: BSD-2-Clause
// What staff have set for one student in one lab: written marks, an extension or an override.
import type { Kind } from '../api.ts';
import type { Database } from './database.ts';

export interface Adjustment {
  lab: string;
  kind: Kind;
  /** Marks, a time, or a share of the lab's points, which may yet change. */
  value: number;
  /** The one whose written part was marked. */
  submission: number | null;
  note: string;
}

export class Adjustments {
  constructor(private readonly db: Database) {}

  of(person: number): Adjustment[] {
    return this.db.all(
      'SELECT lab, kind, value, submission, note FROM adjustments WHERE person = ?',
      person,
    );
  }

  set(person: number, { lab, kind, value, submission, note }: Adjustment): void {
    this.db.run(
      'REPLACE INTO adjustments VALUES (?, ?, ?, ?, ?, ?)',
      person,
      lab,
      kind,
      value,
      submission,
      note,
    );
  }

  remove(person: number, lab: string, kind: Kind): void {
    this.db.run(
      'DELETE FROM adjustments WHERE person = ? AND lab = ? AND kind = ?',
      person,
      lab,
      kind,
    );
  }

  labsBeingMarked(): string[] {
    return this.db
      .all<{ lab: string }>("SELECT DISTINCT lab FROM adjustments WHERE kind = 'written'")
      .map(({ lab }) => lab);
  }
}
