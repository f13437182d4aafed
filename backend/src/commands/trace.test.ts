// SPDX-License-Identifier: BSD-2-Clause
// Each view as text, on a real run.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { desc, scratch } from '../../../tests/support/desc.ts';
import { PLACES } from '../../../trace/src/views/firmware.ts';
import { firmwareExcerpts } from '../page-files.ts';

const [file, other] = ['one', 'two'].map((name) => join(scratch(), name));
const script = (
  word: string,
) => `desc-run echo ${word}; cp /bin/busybox "/tmp/$(printf '\\033[2J')"; desc-run /tmp/?\\[2J
  desc-run sleep 9 & until grep -q nanosleep /proc/$!/wchan; do :; done; desc-peek $!`;
// With --stats a run is deterministic, so no stray interrupt splits the events that are looked for.
const record = (trace: string, word: string) =>
  desc(['run', '--native', '--stats', `${trace}.json`, '--trace', trace, 'sh', '-c', script(word)]);
await Promise.all([record(file, 'hello'), record(other, 'hi')]);

const SHOWN = ['--at', 'touch size=6'];

test.each([
  [
    ['events', '--where', 'syscall', '--count', '2'],
    /^Events\nSeq .*\n(\d+ +\d +syscall +G\d +Enclave 1 calls \w+.*\n){2}More follow from --at \d+/,
  ],
  [
    ['explain', '--at', 'deny'],
    /enclave 3 \(sleep, PID \d+\).*\n\{"seq":\d+.*"deny".*\nAt stake: G1, Closed memory\nfirmware\/manager\/enforce-epmp.c:\d+: csr_write/,
  ],
  [['epmp', ...SHOWN], /24 +window +0x\w+ +0x\w+ +6 B +r-- +\(changed\)/],
  [['epmp', ...SHOWN, '--address', '0x80200000'], /^Allowed\. 0x80200000 is outside the guard/],
  [
    ['epmp', ...SHOWN, '--address', '10000', '--access', 'execute'],
    /^Refused\. The guard covers 0x[ab]/,
  ],
  [['memory', ...SHOWN], /^Enclave 1 \(echo\).*untouched/s],
  [['registers', ...SHOWN], /\na2 +0x6 +0x6 +shared\n/],
  [['registers', '--at', 'mode to=S enclave=1'], /\nsp +0x3f\w+ +0x0 +hidden\n/],
  [['sharing', ...SHOWN], /^write\(fd=1, buffer="hello\\n", count=6\).*68 65 6c 6c 6f 0a/s],
  [['calls'], /E3 +clock_nanosleep +Linux +waiting/],
  [['enclaves'], /E2 +\\u\{1b\}\[2J +ended/],
  [['denials'], /no window was open/],
  [['compare', other], /read 6 bytes.*\(alarm\).*read 3 bytes.*\(alarm\)/s],
  [['perfetto'], /"name":"denied: pool-closed"/],
  [['html', '--at', '5'], /^<!doctype html>.*"cursor":5,/s],
])('%j', async ([view, ...options], expected) => {
  const { stdout, stderr, status } = await desc(['trace', view, file, ...options]);
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  expect(expected.test(stdout), stdout.slice(0, 3000)).toBe(true);
  if (view !== 'html') expect(stdout).not.toContain('\x1b');
});

test('bad input is named', async () => {
  const notes = join(scratch(), 'notes');
  writeFileSync(notes, 'hello\n');
  for (const [args, message] of [
    [['/no/such'], 'no such file'],
    [['/tmp'], 'no plain file'],
    [[notes], 'this is no trace'],
    [[file, '--at', '99999999'], 'no event matches'],
    [[file, '--at', 'size>big'], 'needs a number'],
  ] as const)
    expect(await desc(['trace', 'calls', ...args])).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining(message),
    });
});

test('each line that an explanation points to is in the firmware', () => {
  expect(Object.keys(firmwareExcerpts())).toEqual(Object.keys(PLACES));
});
