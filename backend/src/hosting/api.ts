// SPDX-License-Identifier: BSD-2-Clause
// What a class's routes give the page. People are named by their number, which is safe in a path.
import type { Report } from '../server/lab-api.ts';

export type Role = 'student' | 'assistant' | 'instructor';
export type Kind = 'written' | 'extension' | 'override';

export interface Named {
  number: number;
  id: string;
  name: string;
}

export interface Me extends Named {
  role: Role;
  course: string;
  zone: string;
}

export interface SubmissionLine {
  number: number;
  /** In the course's time zone, as every time here. */
  received: string;
  status: string;
  score?: number;
  most?: number;
  counts: boolean;
  /** Of a fault of the kit, for staff. */
  cause?: string;
}

/** One student in one lab. */
export interface Progress {
  lab: string;
  due?: string;
  /** In sentences. */
  standing: string;
  /** A submission can cost something, so the page offers a grade that is not one. */
  mayCheck: boolean;
  /** Newest first. */
  submissions: SubmissionLine[];
  adjustments: Partial<Record<Kind, { value: string; note: string }>>;
}

export interface SubmissionView {
  files: Record<string, string>;
  report?: Report;
}

export interface LabColumn {
  id: string;
  title: string;
  most: number;
  /** The marks of its rubric. */
  written: number;
  /** It is in the total, and in the sheet of all labs. */
  counts: boolean;
}

export interface GradebookRow extends Named {
  /** For each lab. While a written part is not marked, the score is of the rest. */
  cells: [score: number | null, status: string, daysLate: number][];
  slipDays: number;
  total?: number;
}

export interface Gradebook {
  /** Given back as `since`, it asks for only the rows that have changed. */
  stamp: string;
  whole: boolean;
  labs: LabColumn[];
  rows: GradebookRow[];
  /** The students whose machines run. */
  live: number[];
  load: string;
  notices: string[];
}

export interface StudentView extends Named {
  labs: Progress[];
}

export interface CheckFailures {
  students: number;
  /** How many failed each in their first and in their last submission. Most failed first. */
  checks: { name: string; first: number; last: number }[];
}

export interface Marking {
  rubric: string;
  /** One for each pair. `marked` is the submission that has the mark, if another is now to be shown. */
  students: (Named & { submission: number; mark?: number; marked?: number; note: string })[];
}

/** With an empty `value`, it is taken back. */
export interface Change {
  person: number;
  lab: string;
  kind: Kind;
  value: string;
  note: string;
  /** For a written part: the submission that was read, and the mark that it then had. */
  read?: { submission: number; mark?: number };
}

/** A cell of the gradebook that a change moves. */
export interface Difference extends Named {
  lab: string;
  before: string;
  after: string;
}

export interface Regrade {
  submissions: number;
  waiting: number;
  faults: number;
  /** Once none waits. */
  differences?: Difference[];
}

export interface RosterChanges {
  added: string[];
  returned: string[];
  dropped: string[];
}

export interface Member extends Named {
  email: string;
  role: Role;
  dropped: boolean;
}

export interface LogEntry {
  number: number;
  time: number;
  actor: string;
  student: string | null;
  lab: string | null;
  what: string;
}
