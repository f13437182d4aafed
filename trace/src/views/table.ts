// SPDX-License-Identifier: BSD-2-Clause
// Each view is a table first. The page draws these, and the command line prints the same ones.
import type { Actor } from './actors.ts';

export type Tone = Actor['style'] | 'alarm';
export type Cell = string | { text: string; tone: Tone };

export interface Row {
  cells: Cell[];
  /** The event that it stands for. */
  seq?: number;
  mark?: 'changed' | 'revoked' | 'current' | 'alarm' | 'past';
}

export interface Table {
  title: string;
  note?: string;
  columns: string[];
  rows: Row[];
  /** Said in the place of no rows. */
  empty: string;
}

export const tag = (tone: Tone, text: string): Cell => ({ text, tone });

export const enclaveTag = (id: number): Cell => tag('enclave', `E${id}`);

/** The guest's text must not steer a terminal. */
export const asText = (text: string): string =>
  text.replace(/\p{C}/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16) ?? ''}}`);

export function printTable({ title, note, columns, rows, empty }: Table): string {
  const head = asText(note ? `${title} (${note})` : title);
  if (rows.length === 0) return `${head}\n${empty}\n`;
  const cellsOf = ({ cells, mark }: Row): string[] => [
    ...cells.map((cell) => asText(typeof cell === 'string' ? cell : cell.text)),
    mark === undefined || mark === 'past' ? '' : `(${mark})`,
  ];
  const lines = [columns, ...rows.map(cellsOf)];
  const widths = columns.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column]?.length ?? 0), 0),
  );
  const padded = lines.map((line) =>
    line
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return `${head}\n${padded.join('\n')}\n`;
}
