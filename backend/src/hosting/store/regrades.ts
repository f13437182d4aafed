// SPDX-License-Identifier: BSD-2-Clause
// A regrade proposes a second grade for each submission. None counts until it is applied.
import type { Database } from './database.ts';

const PROPOSED =
  "state = 'proposed' AND (SELECT lab FROM submissions WHERE number = submission) = ?";

export interface Progress {
  submissions: number;
  waiting: number;
  faults: number;
}

export class Regrades {
  constructor(private readonly db: Database) {}

  /** Of one student, or of all. Returns how many. */
  propose(lab: string, person?: number): number {
    return this.db.run(
      `INSERT INTO grades (submission, state) SELECT number, 'proposed' FROM submissions
       WHERE lab = ? AND person = coalesce(?, person)`,
      ...[lab, person ?? null],
    ).changes;
  }

  progress(lab: string): Progress {
    return this.db.all<Progress>(
      `SELECT count(*) AS submissions, count(*) - count(score) - count(cause) AS waiting, count(cause) AS faults
       FROM grades WHERE ${PROPOSED}`,
      lab,
    )[0] as Progress;
  }

  people(lab: string): number[] {
    return this.db
      .all<{ person: number }>(
        "SELECT DISTINCT person FROM submissions JOIN grades ON submission = submissions.number WHERE lab = ? AND state = 'proposed'",
        lab,
      )
      .map(({ person }) => person);
  }

  /** A submission on which the kit failed keeps the grade that it has. */
  apply(lab: string): void {
    this.db.atomically(() => {
      this.db.run(`DELETE FROM grades WHERE score IS NULL AND ${PROPOSED}`, lab);
      this.db.run(
        `UPDATE grades SET state = 'replaced' WHERE state = 'counts' AND submission IN (SELECT submission FROM grades WHERE ${PROPOSED})`,
        lab,
      );
      this.db.run(`UPDATE grades SET state = 'counts' WHERE ${PROPOSED}`, lab);
    });
  }

  discard(lab: string): void {
    this.db.run(`DELETE FROM grades WHERE ${PROPOSED}`, lab);
  }
}
