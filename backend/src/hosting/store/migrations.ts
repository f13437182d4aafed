// SPDX-License-Identifier: BSD-2-Clause
// The formats of a class's database. Each entry takes it to the next, and is never edited once released.

export const MIGRATIONS = [
  `
  CREATE TABLE course (
    key TEXT NOT NULL,     -- in hexadecimal
    address TEXT NOT NULL, -- where the server last was
    roster TEXT NOT NULL   -- a hash of the roster file that was last imported
  );
  -- A number is never used again, as it names a workspace.
  CREATE TABLE people (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    canvas TEXT,
    role TEXT NOT NULL CHECK (role IN ('student', 'assistant', 'instructor')),
    dropped INTEGER NOT NULL DEFAULT 0,
    token TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE
  );
  CREATE TABLE submissions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    lab TEXT NOT NULL,
    received INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    files TEXT NOT NULL
  );
  CREATE INDEX submissions_by_person ON submissions (person, lab, received);
  CREATE INDEX submissions_by_lab ON submissions (lab, person);
  -- A grade with no score is still owed. A regrade is 'proposed' until it is applied.
  CREATE TABLE grades (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    state TEXT NOT NULL CHECK (state IN ('counts', 'proposed', 'replaced')),
    status TEXT NOT NULL DEFAULT 'waiting',
    score INTEGER,
    most INTEGER,
    failed TEXT,
    cause TEXT
  );
  CREATE INDEX grades_by_submission ON grades (submission);
  CREATE UNIQUE INDEX one_grade ON grades (state, submission) WHERE state != 'replaced';
  CREATE INDEX grades_owed ON grades (state) WHERE score IS NULL;
  CREATE TABLE reports (
    grade INTEGER PRIMARY KEY REFERENCES grades ON DELETE CASCADE,
    report TEXT NOT NULL
  );
  CREATE TABLE traces (
    grade INTEGER NOT NULL REFERENCES grades ON DELETE CASCADE,
    name TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    gzipped BLOB NOT NULL,
    PRIMARY KEY (grade, name)
  );
  CREATE TABLE adjustments (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    lab TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('written', 'extension', 'override')),
    value REAL NOT NULL,  -- marks, a time, or a share of the lab's points
    submission INTEGER,   -- the one that was marked
    note TEXT NOT NULL,
    PRIMARY KEY (person, lab, kind)
  );
  CREATE TABLE log (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    actor TEXT NOT NULL,
    person INTEGER REFERENCES people ON DELETE CASCADE,
    lab TEXT,
    what TEXT NOT NULL
  );
  CREATE INDEX log_by_person ON log (person);
  `,
];
