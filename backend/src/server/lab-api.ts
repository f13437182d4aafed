// SPDX-License-Identifier: BSD-2-Clause
// What the routes under api/labs give the page.

export interface LabSummary {
  id: string;
  title: string;
  points: number;
  started: boolean;
  /** Of all its grades. */
  best?: number;
  /** In a class: when it is due, and how the student stands. */
  due?: string;
  standing?: string;
}

export interface LabFile {
  name: string;
  text: string;
  /** A hash of the text, which a save names as the one that it replaces. */
  version: string;
  editable: boolean;
  half?: 'attack' | 'defence';
  label?: string;
}

export interface Report {
  title: string;
  time: number;
  /** The compiler's words, and then what the guest printed. */
  log: string;
  checks: { name: string; passed: boolean; points: number; feedback: string; trace?: string }[];
  /** By name, for a run or a comparison. */
  traces: string[];
}

export interface LabState extends LabSummary {
  /** In Markdown. */
  handout: string;
  /** On the user's own computer. In a class, only a name for it. */
  folder: string;
  files: LabFile[];
  report?: Report;
  busy: boolean;
  mayCompare: boolean;
}

export interface Saved {
  version: string;
  /** The file had changed elsewhere, and that text is now in its history. */
  replacedOther: boolean;
}

export interface OldText {
  /** None for the starting text. */
  time?: number;
  text: string;
}

export interface Diagnostic {
  line: number;
  column: number;
  severity: 'error' | 'warning';
  message: string;
}
