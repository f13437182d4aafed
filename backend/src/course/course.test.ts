// SPDX-License-Identifier: BSD-2-Clause
// The example course, read with mistakes, and run as an instructor would.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { desc, scratch } from '../../../tests/support/desc.ts';
import { folderWith, graded, started } from '../../../tests/support/lab.ts';
import { readReceipts } from '../class/receipts.ts';
import { readRoster } from '../class/roster.ts';
import { readWritten } from '../class/written.ts';
import { withStub } from '../grader/stubs.ts';
import { home } from '../kit.ts';
import { checkIds, readCourse } from './course.ts';

const read = (...path: string[]) => fs.readFileSync(join(...path), 'utf8');
const example = read(home('examples/course/course.yaml'));
const students = readRoster(home('examples/course/roster.csv'));
const fileOf = (text: string) => join(folderWith({ file: text }), 'file');

test('ids keep their zeros, and a file from Windows is the same course', () => {
  const { labs } = readCourse(fileOf(example));
  expect(labs.get('iago')).toMatchObject({
    pairs: [['0042', '0107']],
    graceMinutes: 15,
    weight: 2,
  });
  expect(readCourse(fileOf(`\ufeff${example.replaceAll('\n', '\r\n')}`)).labs).toEqual(labs);
});

test.each([
  ['format: 1', 'format: 2', /format: 1/],
  ['America/Chicago', 'EST', /America\/Chicago, or UTC/],
  ['slip_days', 'slipdays', /slipdays/],
  ['per_day: 20', 'per_day: 20%', /give a number/],
  ['  iago:', '  lago:', /no lab 'lago'/],
  ['  attestation:', '  iago:', /unique.*line \d+/],
  ['due: 2027-03-05 23:59', 'due: 5 March', /labs.first-enclave: '5 March' is not a time/],
  ['due: 2027-03-05', 'due: 2026-03-05', /due before its release/],
  ['2027-04-02', '2026-04-02', /extension of 0311/],
  ['0311:', '311:', /'311'.*leading zeros/],
  ['[0042, 0107]', '[0042, 0042]', /two pairs/],
  ['0107]', '0108]', /0108, who is not on the roster/],
  ['    weight: 2\n', '\tweight: 2\n', /Tabs/],
])('%j as %j is refused', (from, to, message) => {
  expect(() => checkIds(readCourse(fileOf(example.replace(from, to))), students)).toThrow(message);
});

test.each(['2027/3/12', '2027/03/12', '12 Mar 2027', 'March 12, 2027'])('%s is plain', (date) => {
  expect(readReceipts(fileOf(`id,received\n0042,"${date} 9:05"`), students, 'UTC')).toMatchObject([
    { received: Date.parse('2027-03-12T09:05Z') },
  ]);
});

test("receipts may be Gradescope's export", () => {
  const text = `Name,SID,Email,Status,Submission ID,Submission Time
One,,ONE@example.org,Graded,77,2027-03-01 07:22:13 -0400
Two,0107,two@example.org,Missing,,
Gone,9,gone@example.org,Graded,78,2027-03-01 07:22:13 -0400`;
  expect(readReceipts(fileOf(text), students, 'UTC')).toEqual([
    { student: '0042', received: Date.parse('2027-03-01T11:22:13Z'), path: 'submission_77' },
  ]);
});

test.each([
  ['id,time\n0042,x', /headed "received"/],
  ['id,received\n0042,2027-03-01', /line 2: .*no time of day/],
  ['id,received\n0042,3/1/2027 9:00', /line 2: .*not a time/],
  ['id,received\n0042,31 Feb 2027 9:00', /no time of the calendar/],
  ['id,received\n0042,1 Foo 2027 9:00', /not a time/],
  ['id,received\n42,2027-03-01 9:00', /leading zeros/],
  ['id,received\n0042,2027-03-01 9:00\n0042,2027-03-02 9:00', /lines 2 and 3/],
  ['id,received,submission\n0042,2027-03-01 9:00,../x', /outside/],
])('the receipts %j are refused', (text, message) => {
  expect(() => readReceipts(fileOf(text), students, 'UTC')).toThrow(message);
});

test('written marks take a decimal comma, and nothing that is no mark', () => {
  const marks = (text: string) => readWritten(fileOf(text), students).get('iago');
  expect(marks('ID;Name;Iago\n0042;One;4,5\n0107;Two;\n')).toEqual(new Map([['0042', 4.5]]));
  for (const mark of ['7', '-1', '4/6', 'A'])
    expect(() => marks(`id,iago\n0042,${mark}`)).toThrow(/from 0 to 6/);
  expect(() => marks('id,iago\n0042,1\n0042,2')).toThrow(/lines 2 and 3/);
  expect(() => marks('id,marks\n0042,1')).toThrow(/no column/);
});

describe('a term', () => {
  const staff = scratch();
  const [course, out] = [join(staff, 'course.yaml'), join(staff, 'out.csv')];
  const gradeClass = (lab: string, folder: string, receipts?: string, ...more: string[]) =>
    desc([
      ...['grade-class', lab, folder, '--course', course, '--out', out, ...more],
      ...(receipts === undefined ? [] : ['--received', fileOf(receipts)]),
    ]);
  let [right, bothEnds] = ['', ''];

  beforeAll(async () => {
    fs.cpSync(home('examples/course'), staff, { recursive: true });
    right = read(await started('iago', '--solution'), 'memory-calls.c');
    bothEnds = withStub(right, read(home('labs/iago/answers/defence-both-ends.stub')));
  });

  test('a due date needs receipts', async () => {
    const { status, stderr } = await gradeClass('page-remap', scratch());
    expect([status, stderr]).toEqual([125, expect.stringContaining('--received')]);
  });

  test('written marks are merged, and lateness goes by the receipt', async () => {
    const attack = read(await started('page-remap', '--solution'), 'attack.c');
    const folder = folderWith({
      '0042/attack.c': attack,
      '0042/answers.md': 'Mine',
      '0107/attack.c': attack,
      '0311/attack.c': 'x',
    });
    await gradeClass(
      'page-remap',
      folder,
      'id,received\n0042,2027-03-14 9:00\n0311,2027-03-01 9:00',
    );
    expect(read(out).split('\n').slice(1, 4)).toEqual([
      '0042,Student One,one@example.org,58,120,missing file,40,18,2027-03-14 09:00:00 -05:00,2,2,0',
      '0107,Student Two,two@example.org,,120,unreadable,,15,,0,0,0',
      '0311,Student Three,three@example.org,,120,written part not marked,0,,2027-03-01 09:00:00 -06:00,0,0,0',
    ]);
    expect(read(staff, 'page-remap-reports/0042/20270314T140000Z/files/answers.md')).toBe('Mine');
  });

  test("a pair's best attempt counts, with private checks and each one's own slip days", async () => {
    const folder = folderWith({ 'a/memory-calls.c': bothEnds, 'b/memory-calls.c': right });
    const receipts = 'id,received,submission\n0042,2027-03-19 9:00,a\n0107,2027-03-21 9:00,b';
    expect((await gradeClass('iago', folder, receipts)).status).toBe(0);
    expect(read(out)).toMatch(
      /0042.*,56,110,.*,2,1,20\n0107.*,70,110,.*,2,2,0\n0311.*,0,110,no submission/,
    );
  });

  test('a hidden check gives its hint, and the rest lies apart', () => {
    const report = join(staff, 'iago-reports/0042/20270319T140000Z');
    expect(read(report, 'report.txt')).toMatch(/FAIL +0\/15.*\n +This check is hidden. Each page/);
    for (const name of ['report.txt', 'result.json'])
      expect(read(report, name)).not.toMatch(/hidden-lies|answered mmap with 0x/);
    expect(fs.readdirSync(join(report, 'traces')).sort()).toEqual(['mmap.jsonl', 'others.jsonl']);
    expect(read(report, 'hidden/report.txt')).toMatch(/answered mmap with 0x[^]*hidden-lies.jsonl/);
  });

  test('the gradebook has both labs, and Moodle gets percentages', async () => {
    const { stderr } = await desc(['gradebook', '--course', course, '--out', out]);
    expect(stderr).toContain('not in the total: first-enclave, attestation');
    expect(read(out).split('\n').slice(0, 3)).toEqual([
      'id,name,email,page-remap,iago,slip_days,total_percent',
      '0042,Student One,one@example.org,58,56,3,49.62',
      '0107,Student Two,two@example.org,,70,2,',
    ]);
    await desc(['gradebook', '--course', course, '--out', out, '--format', 'moodle']);
    expect(read(out)).toBe(
      'ID number,Email address,page-remap,iago\n0042,one@example.org,48.33,50.91\n',
    );
  });

  test('grade follows the course too, and shows hidden feedback once it is released', async () => {
    const folder = folderWith({ 'memory-calls.c': bothEnds });
    fs.writeFileSync(course, example.replace('feedback: 2027-03-29', 'feedback: 2999-01-01'));
    const late = await graded('iago', folder, '--course', course, '--received', '2027-03-23 12:00');
    expect([late.extra_data.automatic, late.score]).toEqual([45, 36]);
    expect(JSON.stringify(late)).not.toContain('hidden-lies');
    fs.writeFileSync(course, example.replace('feedback: 2027-03-29', 'feedback: 2020-01-01'));
    expect(JSON.stringify(await graded('iago', folder, '--course', course))).toContain(
      'hidden-lies',
    );
  });
});
