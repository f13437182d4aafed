// SPDX-License-Identifier: BSD-2-Clause
// Submissions and their grades. A submission and the grade that it is owed are stored as one, and
// a grade takes only its first score: so none is lost, and none is scored twice.
import type { Grade } from '../../grader/grade.ts';
import { earnedIn, mostIn } from '../../grader/results.ts';
import { newNonce } from '../../grader/secrets.ts';
import type { Outcome } from '../../jobs/job.ts';
import type { Database } from './database.ts';

export type Files = Record<string, string>;

export interface Submission {
  number: number;
  person: number;
  lab: string;
  received: number;
  nonce: string;
  files: Files;
}

/** A submission with the grade that counts. */
export interface Graded extends Pick<Submission, 'number' | 'lab' | 'received'> {
  grade: number;
  status: string;
  score: number | null;
  most: number | null;
  cause: string | null;
}

export interface Owed {
  grade: number;
  submission: number;
  person: number;
  proposed: number;
}

const COUNTED = "submissions JOIN grades ON submission = submissions.number AND state = 'counts'";

export class Submissions {
  constructor(private readonly db: Database) {}

  add(person: number, lab: string, files: Files, received: number): number {
    return this.db.atomically(() => {
      const { inserted } = this.db.run(
        'INSERT INTO submissions (person, lab, received, nonce, files) VALUES (?, ?, ?, ?, ?)',
        ...[person, lab, received, newNonce(), JSON.stringify(files)],
      );
      this.db.run("INSERT INTO grades (submission, state) VALUES (?, 'counts')", inserted);
      return inserted;
    });
  }

  byNumber(number: number): Submission | undefined {
    const [row] = this.db.all<Omit<Submission, 'files'> & { files: string }>(
      'SELECT * FROM submissions WHERE number = ?',
      number,
    );
    return row && { ...row, files: JSON.parse(row.files) as Files };
  }

  /** In one lab or in all, oldest first. */
  of(person: number, lab?: string): Graded[] {
    // The binding takes far longer over many rows than over one text.
    const rows = this.db.value<string>(
      `SELECT json_group_array(json_object(
         'number', submissions.number, 'lab', lab, 'received', received, 'grade', grades.number,
         'status', status, 'score', score, 'most', most, 'cause', cause))
       FROM ${COUNTED} WHERE person = ?1 AND (?2 IS NULL OR lab = ?2)`,
      ...[person, lab ?? null],
    );
    return (JSON.parse(rows ?? '[]') as Graded[]).sort((a, b) => a.number - b.number);
  }

  /** The grade that counts. */
  gradeOf(submission: number): number {
    return (
      this.db.value(
        "SELECT number FROM grades WHERE submission = ? AND state = 'counts'",
        submission,
      ) ?? 0
    );
  }

  /** By a student. */
  anyIn(lab: string): boolean {
    return (
      this.db.value(
        "SELECT 1 FROM submissions JOIN people ON people.number = person WHERE lab = ? AND role = 'student' LIMIT 1",
        lab,
      ) === 1
    );
  }

  bytesOf(person: number): number {
    return (
      this.db.value(
        'SELECT total(octet_length(files)) FROM submissions WHERE person = ?',
        person,
      ) ?? 0
    );
  }

  /** The oldest go first. */
  keepTracesWithin(person: number, bytes: number): void {
    this.db.run(
      `DELETE FROM traces WHERE rowid IN (SELECT id FROM (
         SELECT traces.rowid AS id, sum(length(gzipped)) OVER (ORDER BY grade DESC) AS newer
         FROM submissions JOIN grades ON submission = submissions.number JOIN traces ON grade = grades.number
         WHERE person = ?) WHERE newer > ?)`,
      ...[person, bytes],
    );
  }

  /** Those after the grade `after`, in order. */
  owed(after: number): Owed[] {
    return this.db.all(
      `SELECT grades.number AS grade, submission, person, state = 'proposed' AS proposed
       FROM grades JOIN submissions ON submissions.number = submission
       WHERE grades.number > ? AND score IS NULL AND state != 'replaced' ORDER BY 1`,
      after,
    );
  }

  isOwed(grade: number): boolean {
    return (
      this.db.value(
        "SELECT 1 FROM grades WHERE number = ? AND score IS NULL AND state != 'replaced'",
        grade,
      ) === 1
    );
  }

  countOwed(): { waiting: number; faults: number } {
    const [counts] = this.db.all<{ waiting: number; faults: number }>(
      "SELECT count(*) AS waiting, count(cause) AS faults FROM grades INDEXED BY grades_owed WHERE score IS NULL AND state = 'counts'",
    );
    return counts ?? { waiting: 0, faults: 0 };
  }

  score(number: number, status: string, { grade, traces }: Outcome): void {
    const failed = grade.checks.filter(({ passed }) => !passed).map(({ id }) => id);
    this.db.atomically(() => {
      const { changes } = this.db.run(
        'UPDATE grades SET status = ?, score = ?, most = ?, failed = ?, cause = NULL WHERE number = ? AND score IS NULL',
        ...[status, earnedIn(grade), mostIn(grade), JSON.stringify(failed), number],
      );
      if (changes === 0) return;
      this.db.run('INSERT INTO reports VALUES (?, ?)', number, JSON.stringify(grade));
      for (const { name, hidden, gzipped } of traces)
        this.db.run(
          'INSERT INTO traces VALUES (?, ?, ?, ?)',
          number,
          name,
          Number(hidden),
          Buffer.from(gzipped, 'base64'),
        );
    });
  }

  fault(grade: number, cause: string): void {
    this.db.run(
      "UPDATE grades SET status = 'fault of the kit', cause = ? WHERE number = ? AND score IS NULL",
      cause,
      grade,
    );
  }

  reportOf(grade: number): Grade | undefined {
    const report = this.db.value<string>('SELECT report FROM reports WHERE grade = ?', grade);
    return report === undefined ? undefined : (JSON.parse(report) as Grade);
  }

  traceOf(grade: number, name: string, evenHidden: boolean): Buffer | undefined {
    const gzipped = this.db.value<ArrayBuffer>(
      'SELECT gzipped FROM traces WHERE grade = ? AND name = ? AND hidden <= ?',
      ...[grade, name, Number(evenHidden)],
    );
    return gzipped && Buffer.from(gzipped);
  }

  /** For each enrolled student with a score, the checks that their first or their last one failed. */
  failures(lab: string, which: 'min' | 'max'): string[][] {
    return this.db
      .all<{ failed: string }>(
        // SQLite takes `failed` from the row that has the least or the greatest number.
        `SELECT failed, ${which}(submissions.number) FROM ${COUNTED} JOIN people ON people.number = person
         WHERE lab = ? AND score IS NOT NULL AND role = 'student' AND NOT dropped GROUP BY person`,
        lab,
      )
      .map(({ failed }) => JSON.parse(failed) as string[]);
  }
}
