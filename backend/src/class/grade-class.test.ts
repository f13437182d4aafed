// SPDX-License-Identifier: BSD-2-Clause
// One small class, graded as an instructor would.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { desc, readTrace, scratch } from '../../../tests/support/desc.ts';
import { breakTheSandbox, folderWith, started } from '../../../tests/support/lab.ts';
import { zipOf } from '../../../tests/support/zip.ts';
import { home } from '../kit.ts';

const LAB = 'page-remap';
const ROSTER = `id,name,email
001,Zip,zip@example.org
002,"Broken, Half",half@example.org
003,=1+1,none@example.org
004,Cut Off,cut@example.org
`;

const read = (...path: string[]) => fs.readFileSync(join(...path), 'utf8');
const staff = folderWith({ 'roster.csv': ROSTER });
const [out, reports] = [join(staff, 'marks.csv'), join(staff, `${LAB}-reports`)];
const nonceOf = (id: string) => JSON.parse(read(reports, id, 'result.json')).extra_data.nonce;
let [folder, attack] = ['', ''];

const command = (...options: string[]) =>
  ['grade-class', LAB, folder, '--roster', join(staff, 'roster.csv'), '--out', out].concat(options);

beforeAll(async () => {
  const solution = await started(LAB, '--solution');
  attack = read(solution, 'attack.c');
  const zip = await zipOf({ 'lab/attack.c': attack, 'lab/binding.c': read(solution, 'binding.c') });
  folder = folderWith({
    '001.zip': zip,
    '002/attack.c': attack,
    '002/binding.c': 'oops',
    '004.zip': zip.subarray(0, 900),
    'dropped/attack.c': attack,
  });
});

afterEach(() => vi.unstubAllEnvs());

test('a fault of the kit gives no score, and no row for a platform', async () => {
  // The sandbox starts, and then the compiler fails on any file.
  const tools = folderWith({
    bwrap: `#!/bin/sh\ncase "$*" in *dash*) echo out of order; exit 1;; esac\nexec /usr/bin/bwrap "$@"\n`,
  });
  fs.chmodSync(join(tools, 'bwrap'), 0o755);
  vi.stubEnv('PATH', `${tools}:${process.env.PATH}`);
  const { status, stderr } = await desc(command());
  expect(stderr).toMatch(/001 has no score[^]*out of order/);
  expect(status).toBe(125);
  expect(read(out)).toContain('001,Zip,zip@example.org,,100,fault of the kit\n');
  await desc(command('--format', 'moodle'));
  expect(read(out)).not.toContain('001');
});

test('without a sandbox it refuses to start', async () => {
  const before = read(out);
  for (const arrange of [breakTheSandbox, () => vi.stubEnv('DESC_SANDBOX', 'none')]) {
    arrange();
    const { status, stderr } = await desc(command());
    expect(stderr).toMatch(/no sandbox|other people's work is not graded/);
    expect([status, read(out)]).toEqual([125, before]);
  }
});

test('after a kill it goes on, and tells each kind of submission apart', async () => {
  const first = spawn(home('desc'), command('--jobs', '1'), {
    env: { ...process.env, TMPDIR: scratch() },
  });
  for await (const line of createInterface(first.stderr))
    if (line.includes('[1/3] 001: graded, 100 of 100')) break;
  first.kill('SIGKILL');
  await once(first, 'exit');
  const nonce = nonceOf('001');

  const { status, stdout, stderr } = await desc(command());
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toContain('Not on the roster, and not graded: dropped');
  expect(nonceOf('001')).toBe(nonce);
  expect(read(out)).toBe(`id,name,email,score,max_score,status
001,Zip,zip@example.org,100,100,graded
002,"Broken, Half",half@example.org,40,100,did not compile
003,'=1+1,none@example.org,0,100,no submission
004,Cut Off,cut@example.org,,100,unreadable
`);
});

test('a report has its traces, its hash, and a command that repeats it', () => {
  const report = read(reports, '002', 'report.txt');
  const [text = '', again = ''] = report.split('To repeat it: ');
  const withoutTraces = (shown: string) => shown.replace(/^Traces: .*/m, '');
  expect(withoutTraces(execSync(again, { cwd: home() }).toString())).toBe(withoutTraces(text));
  const hash = execSync('sha256sum attack.c binding.c | sha256sum', { cwd: join(folder, '002') });
  expect(report).toContain(`Submission ${hash.toString().slice(0, 64)}`);
  expect(readTrace(join(reports, '002/traces/attack.jsonl')).length).toBeGreaterThan(1000);
});

test('changed work is graded again, with new secrets', async () => {
  const before = [nonceOf('001'), nonceOf('002')];
  fs.rmSync(join(folder, '002/binding.c'));
  await desc(command());
  expect(read(out)).toContain('half@example.org,40,100,missing file');
  expect(nonceOf('001')).toBe(before[0]);
  expect(nonceOf('002')).not.toBe(before[1]);
});

test('Canvas and Moodle get their own columns', async () => {
  await desc(command('--format', 'canvas'));
  expect(read(out).split('\n').slice(0, 3)).toEqual([
    `Student,ID,SIS User ID,SIS Login ID,Section,${LAB}`,
    'Points Possible,,,,,100',
    'Zip,,001,zip@example.org,,100',
  ]);
  await desc(command('--format', 'moodle'));
  expect(read(out)).toMatch(/^ID number,Email address,page-remap\n001,zip@example.org,100\n/);
});

test.each([
  [['--out', join(staff, 'roster.csv')], /it is the roster/],
  [['--out', join(staff, 'no/marks.csv')], /cannot write.*no such file/],
  [['--roster', join(staff, 'none.csv')], /the roster .*no such file/],
])('%j is refused before any grading', async (options, message) => {
  const { status, stderr } = await desc(command(...options));
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain('[1/');
  expect([status, read(staff, 'roster.csv')]).toEqual([125, ROSTER]);
});
