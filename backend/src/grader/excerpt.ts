// SPDX-License-Identifier: BSD-2-Clause
// Keeps what a student's code prints to a size that fits in a report.
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';

/** With no control character but newline and tab, so that it cannot drive a terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

const cutAfter = (most: number): string => `\n[cut after ${most} bytes]\n`;

/** Reads to the end, and keeps the first `most` bytes. */
export async function readExcerpt(stream: Readable, most: number): Promise<string> {
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    if (size < most) kept.push(chunk.subarray(0, most - size));
    size += chunk.length;
  }
  const text = printable(Buffer.concat(kept).toString());
  return size > most ? text + cutAfter(most) : text;
}

const SHOWN = 8192;

/** As much of a guest's output as a person is shown. */
export function shortened(text: string): string {
  const bytes = Buffer.from(text);
  return bytes.length > SHOWN ? bytes.toString('utf8', 0, SHOWN) + cutAfter(SHOWN) : text;
}

export function quoted(text: string): string {
  return text.trimEnd().replace(/^/gm, '  | ');
}
