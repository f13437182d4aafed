// SPDX-License-Identifier: BSD-2-Clause
// The table of system calls, as docs/system-calls.md.
import { callNames, type Term } from './table.ts';

const DIRECTIONS: Record<string, string> = {
  IN: 'reads',
  OUT: 'writes',
  INOUT: 'reads and writes',
};

const namesOf = (term: Term): string[] => term.args.map(({ name }) => name);

function memoryOf(rule: Term): string | undefined {
  const [direction = '', second, third] = namesOf(rule);
  const shapes: Record<string, string> = {
    STRING: 'a string',
    STRING_UP_TO: `a string of up to ${direction} bytes`,
    ONE: `one \`${second}\``,
    ARRAY: `a${third} of \`${second}\``,
    BYTES: `a${second} bytes`,
    BITS: `a${second} bits`,
    SIZED: `\\*a${second} bytes`,
    VECTOR: `the buffers of a${second} \`iovec\`s`,
    MESSAGE: 'the buffers of a `msghdr`',
    INTERFACES: 'the buffer of an `ifconf`',
    POINTER_AND_SIZE: 'the buffer of a pointer and a size',
  };
  return shapes[rule.name] && `${DIRECTIONS[direction] ?? 'reads'} ${shapes[rule.name]}`;
}

function resultOf(part: Term): string | undefined {
  const [index] = namesOf(part);
  return {
    ZERO: '0',
    INT: 'an `int`',
    LONG: 'a `long`',
    UP_TO: `at most a${index}`,
    UP_TO_OR_QUERY: `at most a${index}, unless that is 0`,
    TOTAL: "at most the buffers' size",
    COMMIT: 'checked against the regions',
  }[part.name];
}

function conditionOf(part: Term): string | undefined {
  const [index, second, third] = namesOf(part);
  const text = { WHEN: `a${index} == ${second}`, WHEN_BITS: `a${index} & (${second}) == ${third}` }[
    part.name
  ];
  return text && `if \`${text.replaceAll('|', '\\|')}\``;
}

function cellsOf({ name, args: [call, ...parts] }: Term): string[] {
  if (name === 'OTHERWISE') return [`\`${call?.name}\` otherwise`, '', '', parts[0]?.name ?? ''];
  const rules = parts.find((part) => part.name === 'ARGS')?.args ?? [];
  const result = parts.map(resultOf).find(Boolean);
  return [
    [`\`${call?.name}\``, ...parts.flatMap((part) => conditionOf(part) ?? [])].join(' '),
    rules.flatMap((rule, index) => (rule.name === 'HIDDEN' ? [] : `a${index}`)).join(' '),
    result === undefined
      ? ''
      : rules
          .flatMap((rule, index) => (memoryOf(rule) ? `a${index}: ${memoryOf(rule)}` : []))
          .join('; '),
    result ?? 'from the Manager',
  ];
}

function lineOf(row: Term): string {
  if (row.name !== 'SECTION') return `| ${cellsOf(row).join(' | ')} |`;
  return `\n## ${row.args[0]?.name.slice(1, -1)}\n\n| Call | Registers shown | Linux | Result |\n|---|---|---|---|`;
}

export function referencePage(table: Term[]): string {
  // The Manager fills getrandom's buffer itself. Its row shares one only in a weakened build.
  const rows = table.map((row) =>
    row.args[0]?.name === 'getrandom' ? { ...row, args: row.args.slice(0, 1) } : row,
  );
  return `# System calls

An enclave can make these ${callNames(table).size} calls. Any other returns \`ENOSYS\`, never reaches Linux, and shows in
the trace as \`unsupported\`. [Programs](programs.md) says where an enclave differs from a process.

a0 to a5 are a call's arguments. Linux sees 0 in each register that is not listed, and can touch no
memory but what is listed. A result that is neither an error nor the one listed ends the enclave.

\`npm run generate\` writes this page from [\`syscall-table.def\`](../firmware/manager/syscall-table.def).
${rows.map(lineOf).join('\n')}
`;
}
