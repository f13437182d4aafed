// SPDX-License-Identifier: BSD-2-Clause
// Derives one file from another: a student's from the Manager's source, or a known answer.
import { KitError } from '../errors.ts';

const MARKER = /^[ \t]*\/\* (defence \S+ \{|\}) \*\/\n/gm;
const QUOTED = String.raw`("(?:[^"\\]|\\.)*")`;
const DIRECTIVE = new RegExp(String.raw`^@ replace ${QUOTED}(?: through ${QUOTED})?\n`, 'm');

/** The markers are for firmware/weaken. */
export const withoutMarkers = (source: string): string => source.replace(MARKER, '');

function replaceLines(source: string, first: string, last: string, lines: string): string {
  const start = source.indexOf(first);
  const end = source.indexOf(last, start);
  if (start < 0 || end < 0 || source.includes(first, start + 1))
    throw new KitError(
      `a stub needs exactly one ${JSON.stringify(first)}, and then ${JSON.stringify(last)}.`,
    );
  const after = source.indexOf('\n', end + last.length) + 1;
  return source.slice(0, source.lastIndexOf('\n', start) + 1) + lines + source.slice(after);
}

/** Each `@ replace "A"` or `@ replace "A" through "B"` is followed by what takes those lines' place. */
export function withStub(source: string, stub: string): string {
  const [preamble, ...parts] = stub.split(DIRECTIVE);
  if (preamble !== '' || parts.length === 0)
    throw new KitError('a stub must begin with @ replace "TEXT".');
  let text = source;
  while (parts.length > 0) {
    const [first = '', last = first, lines = ''] = parts.splice(0, 3);
    text = replaceLines(text, JSON.parse(first) as string, JSON.parse(last) as string, lines);
  }
  return text;
}
