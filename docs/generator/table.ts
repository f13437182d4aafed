// SPDX-License-Identifier: BSD-2-Clause
// Reads syscall-table.def, whose every row is one line of nested macros.
import { readFileSync } from 'node:fs';

/** A macro with its arguments, or a bare word with none. */
export interface Term {
  name: string;
  args: Term[];
}

function parse(line: string): Term | undefined {
  const open: Term[] = [{ name: '', args: [] }];
  for (const [, word = '', mark] of line.matchAll(/("[^"]*"|[^(),]*)([(),])/g)) {
    const term = { name: word.trim(), args: [] };
    if (term.name !== '') open.at(-1)?.args.push(term);
    if (mark === '(') open.push(term);
    if (mark === ')') open.pop();
  }
  return open[0]?.args[0];
}

export function readTable(): Term[] {
  const text = readFileSync(
    new URL('../../firmware/manager/syscall-table.def', import.meta.url),
    'utf8',
  );
  return (text.match(/^[A-Z]+\(.*/gm) ?? []).flatMap((line) => parse(line) ?? []);
}

export function callNames(table: Term[]): Set<string> {
  return new Set(table.flatMap(({ name, args }) => (name === 'CALL' && args[0]?.name) || []));
}
