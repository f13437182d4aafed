// SPDX-License-Identifier: BSD-2-Clause
// One small class through a term, as its instructor runs it.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { desc, scratch } from '../../../tests/support/desc.ts';
import {
  courseWith,
  GENTLY,
  host,
  logOf,
  quickWork,
  ROSTER,
  scoresOf,
  solutionOf,
} from '../../../tests/support/hosted.ts';
import { Tab } from '../../../tests/support/tab.ts';
import { home } from '../kit.ts';
import { Store } from './store/store.ts';

const LAB = 'page-remap';
/** So that what is submitted now is two days late. */
const due = new Date(Date.now() - 36 * 3600_000).toISOString().slice(0, 16);
const course = courseWith(`late_percent_per_day: 10
slip_days: 1
labs:
  ${LAB}:
    due: ${due}
    pairs: [[001, 002]]
  iago:
`);
const data = scratch();
let server;
const [ADA, BO, CY] = [2, 3, 4];

const start = async (...options: string[]) => (server = await host(course, options, data));
const stop = () => (server.child.kill(), server.closed);
const staff = (path: string) => server.instructor.get(`api/staff/${path}`);
const order = (path: string, body?: unknown) => server.instructor.post(`api/staff/${path}`, body);
const sheet = (query: string) => server.instructor.text('GET', `api/staff/sheet?${query}`);
const cells = async (column = 0) =>
  Object.fromEntries(
    (await staff('gradebook')).rows.map(({ id, cells }) => [id, cells[column][0]]),
  );
const command = (...args: string[]) => desc(['class', ...args, '--data', data]);

beforeAll(() => start('--machines', '1', '--idle-minutes', '0.05', '--monitor-port', '0'));

test('a full server queues and says so, and an idle machine gives way', async () => {
  const first = await Tab.open(server.students['001'].link);
  const busy = setInterval(() => first.type(''), 200);
  await first.sees('root@desc');
  const second = await Tab.open(server.students['002'].link);
  await expect.poll(() => second.status).toEqual({ phase: 'queued', place: 1, full: true });
  const [{ monitor }] = logOf(server.printed.stderr, 'serving the class');
  expect(await (await fetch(`http://127.0.0.1:${monitor}/metrics`)).text()).toMatch(
    /^desc_machines 1$[^]*^desc_machines_waiting 1$/m,
  );
  expect((await fetch(new URL('health', server.address))).status).toBe(200);
  clearInterval(busy);
  // Or on a slow host it would be idle itself before its boot has ended.
  const eager = setInterval(() => second.type(''), 200);
  await second.sees('root@desc');
  clearInterval(eager);
  expect(first.status).toEqual({ phase: 'ended', reason: expect.stringContaining('idle') });
  for (const tab of [first, second]) tab.socket.close();
});

test('the gradebook follows submissions, by the rules of the course', async () => {
  const { stamp } = await staff('gradebook');
  const ada = server.students['001'];
  const first = await ada.submit(LAB, { ...quickWork(), 'answers.md': 'the words of Ada' });
  expect(await ada.submit(LAB)).toBe(first);
  await ada.submit(LAB, solutionOf(LAB));
  expect(await scoresOf(ada, LAB)).toEqual([100, 40]);
  const { rows, whole } = await staff(`gradebook?since=${stamp}`);
  expect([whole, rows.map(({ id, cells, slipDays }) => [id, cells[0], slipDays])]).toEqual([
    false,
    [
      ['001', [90, 'graded', 2], 1],
      ['002', [90, 'graded', 2], 1],
    ],
  ]);
  expect((await ada.progress(LAB)).standing).toMatch(/counts as 90 of 100.*2 days late/);
  const { students, checks } = await staff(`checks/${LAB}`);
  expect([students, checks[0], checks.at(-1)]).toMatchObject([
    1,
    { name: expect.stringMatching(/^defence/), first: 1, last: 0 },
    { first: 0 },
  ]);
});

test('a preview says what a change does, to partners too, and changes nothing', async () => {
  const change = { person: BO, lab: LAB, kind: 'extension', value: '2099-01-01', note: 'ill' };
  const log = await staff('log');
  const preview = await order('changes?preview', change);
  expect(preview.map(({ id, before, after }) => [id, before, after])).toEqual([
    ['002', '90 (days late: 2, slip days: 1)', '100'],
    ['001', '90 (days late: 2, slip days: 1)', '100'],
  ]);
  expect([await cells(), await staff('log')]).toEqual([{ '001': 90, '002': 90, '003': 0 }, log]);
  expect(await order('changes', change)).toEqual(preview);
  await order('changes', { person: CY, lab: LAB, kind: 'override', value: '12,5', note: '' });
  expect(await cells()).toEqual({ '001': 100, '002': 100, '003': 12.5 });
  expect(await staff('log')).toContainEqual(
    expect.objectContaining({
      actor: 'instructor',
      student: '002',
      what: 'Set the extension to 2099-01-01 23:59:59 +00:00: ill',
    }),
  );
  for (const [kind, value, cause] of [
    ['extension', '2001-01-01', 'not after'],
    ['extension', '3/4/27', 'not a time'],
    ['override', '101', '0 to 100'],
    ['written', '-1', 'a number'],
  ])
    await expect(order('changes', { ...change, kind, value })).rejects.toThrow(
      RegExp(`^400 .*${cause}`),
    );
});

test('written marks merge into the exports, which are those of grade-class', async () => {
  const { rubric, students } = await staff(`marking/${LAB}`);
  expect(rubric).toBe(fs.readFileSync(home('labs', LAB, 'rubric.md'), 'utf8'));
  expect(students).toMatchObject([{ id: '001', name: 'Ada and Bo', submission: 2 }]);
  const mark = {
    person: ADA,
    lab: LAB,
    kind: 'written',
    value: '4',
    note: 'Good.',
    read: { submission: 2 },
  };
  await order('changes', mark);
  await expect(order('changes', { ...mark, value: '' })).rejects.toThrow(/^409 Someone else/);
  const most = (await staff('gradebook')).labs[0].most;
  expect(most).toBeGreaterThan(100);
  expect(await sheet(`lab=${LAB}&format=canvas`))
    .toBe(`Student,ID,SIS User ID,SIS Login ID,Section,${LAB}
Points Possible,,,,,${most}
Ada,,001,ada@example.org,,104
Bo,,002,bo@example.org,,104
'=Cy,,003,cy@example.org,,13.75
`);
  expect(await sheet('format=plain')).toMatch(
    /^id,name,email,page-remap,slip_days,total_percent\n001,Ada,ada@example.org,104,0,94.55\n/,
  );
  expect((await server.students['001'].progress(LAB)).adjustments).toEqual({
    written: { value: '4', note: 'Good.' },
  });
});

test('a regrade takes up new checks, and counts only once it is applied', async () => {
  const cy = server.students['003'];
  const [attack] = Object.entries(solutionOf('iago'));
  await cy.submit('iago', Object.fromEntries([attack]));
  const [score] = await scoresOf(cy, 'iago');
  fs.appendFileSync(course, `private: ${home('examples/course/private')}\n`);
  await order('regrades/iago');
  await expect.poll(async () => (await staff('regrades/iago')).waiting, GENTLY).toBe(0);
  const meanwhile = (await cells(1))['003'];
  expect(meanwhile).toBeGreaterThan(score);
  expect((await staff('regrades/iago')).differences).toMatchObject([
    { id: '003', before: `${meanwhile} (missing file)`, after: `${score} (missing file)` },
  ]);
  await expect(order('regrades/iago/apply?previewed=0')).rejects.toThrow(/^400 More has been/);
  await order('regrades/iago/apply?previewed=1');
  expect([(await cells(1))['003'], (await staff('regrades/iago')).submissions]).toEqual([score, 0]);

  const nonce = Store.existing(data).submissions.byNumber(1).nonce;
  const { report } = await server.instructor.get('api/submissions/1');
  const { stdout } = await command('repeat', '1');
  expect(stdout).toContain(`Score: 40 of 100 (${LAB}, student 001, nonce ${nonce})`);
  for (const { feedback } of report.checks.filter(({ passed }) => passed))
    expect(stdout).toContain(feedback.split('\n')[0]);
});

test('a broken course file leaves the old rules in force, and says so', async () => {
  const whole = fs.readFileSync(course, 'utf8');
  fs.appendFileSync(course, 'slip_dayz: 2\n');
  await expect
    .poll(async () => (await staff('gradebook')).notices, GENTLY)
    .toEqual([expect.stringContaining('slip_dayz')]);
  expect((await cells())['001']).toBe(104);
  fs.writeFileSync(course, whole);
  await expect.poll(async () => (await staff('gradebook')).notices, GENTLY).toEqual([]);
});

test('a refused edit drops nobody, and mending a file that it names is noticed', async () => {
  const [whole, marks] = [fs.readFileSync(course, 'utf8'), join(dirname(course), 'marks.csv')];
  const notices = () => expect.poll(async () => (await staff('gradebook')).notices, GENTLY);
  fs.writeFileSync(join(dirname(course), 'fewer.csv'), ROSTER.replace(/^003.*/m, ''));
  fs.writeFileSync(course, `${whole.replace('roster.csv', 'fewer.csv')}written: marks.csv\n`);
  await notices().toEqual([expect.stringContaining('marks.csv')]);
  expect(await server.students['003'].status('GET', 'api/me')).toBe(200);
  fs.writeFileSync(marks, `id,${LAB}\n`);
  await notices().toEqual([]);
  expect(await server.students['003'].status('GET', 'api/me')).toBe(403);
  fs.writeFileSync(course, whole);
  await expect.poll(() => server.students['003'].status('GET', 'api/me'), GENTLY).toBe(200);
});

test('a new roster adds and drops, loses nothing, and outlasts a restart', async () => {
  const ada = server.students['001'];
  const roster = ROSTER.replace('001,Ada,ada@', '004,Di,di@');
  const changes = { added: ['004'], returned: [], dropped: ['001'] };
  expect(await order('roster?preview', roster)).toEqual(changes);
  expect(await ada.status('GET', 'api/me')).toBe(200);
  await expect(order('roster', ROSTER.replaceAll('00', ''))).rejects.toThrow(
    /^400 .*leading zeros/,
  );
  await expect(order('roster', `${ROSTER}001,Twin,`)).rejects.toThrow(
    /^400 The roster: duplicate id 001/,
  );
  expect(await order('roster', roster)).toEqual(changes);
  expect(await ada.status('GET', 'api/me')).toBe(403);
  await stop();
  await start();
  expect(await cells()).toEqual({ '002': 104, '003': 13.75, '004': 0 });

  fs.appendFileSync(join(dirname(course), 'roster.csv'), '004,Di,di@example.org\n');
  await expect.poll(cells, GENTLY).toEqual({ '001': 104, '002': 104, '003': 13.75, '004': 0 });
  expect((await command('links', '001')).stdout).toContain(ada.link.search);
});

test('a backup of a running class restores whole, and never over another', async () => {
  const [file, copy] = [join(scratch(), 'class.tar.gz'), join(scratch(), 'copy')];
  // Its addresses come from the key of practice runs.
  const practised = async ({ students }) =>
    /notice=0x\w+/.exec(await students['004'].text('POST', `api/labs/${LAB}/run/attack`))[0];
  await server.students['004'].get(`api/labs/${LAB}`);
  const before = await practised(server);
  expect(await command('backup', '--out', file)).toMatchObject({ status: 0 });
  expect(fs.statSync(file).mode & 0o077).toBe(0);
  expect(await command('restore', file)).toMatchObject({
    status: 125,
    stderr: expect.stringContaining('it exists'),
  });
  const cut = join(scratch(), 'cut.tar.gz');
  fs.writeFileSync(cut, fs.readFileSync(file).subarray(0, 20_000));
  expect([
    (await desc(['class', 'restore', cut, '--data', copy])).status,
    fs.existsSync(copy),
  ]).toEqual([125, false]);

  expect(await desc(['class', 'restore', file, '--data', copy])).toMatchObject({ status: 0 });
  const other = await host(course, [], copy, ['env', `XDG_DATA_HOME=${scratch()}`]);
  for (const path of ['api/staff/sheet', 'api/submissions/2', 'api/submissions/2/attack.jsonl'])
    expect(await other.instructor.text('GET', path)).toBe(
      await server.instructor.text('GET', path),
    );
  expect(await other.students['001'].text('GET', `api/labs/${LAB}`)).toContain('the words of Ada');
  expect(await practised(other)).toBe(before);
  other.child.kill();
});

const holds = (folder: string, text: string) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .some(
      (entry) =>
        entry.isFile() && fs.readFileSync(join(entry.parentPath, entry.name)).includes(text),
    );

test('a student is exported, and erased without a trace', async () => {
  await server.students['003'].submit(LAB, { 'answers.md': 'the words of Cy' });
  const out = join(scratch(), 'cy');
  expect(await command('export', '003', '--out', out)).toMatchObject({ status: 0 });
  expect(JSON.parse(fs.readFileSync(join(out, 'student.json'), 'utf8'))).toMatchObject({
    email: 'cy@example.org',
    submissions: [{ lab: 'iago' }, { lab: LAB }],
  });
  expect(['the words of Cy', 'Score: ', 'Ada'].map((text) => holds(out, text))).toEqual([
    true,
    true,
    false,
  ]);

  expect(await command('erase', '003')).toMatchObject({
    status: 125,
    stderr: expect.stringContaining('--yes'),
  });
  // In another process: closing a file drops all of a process's locks on it, and this one has the database open.
  const traces = () =>
    spawnSync('grep', ['-rlE', 'the words of Cy|cy@example', data]).stdout.toString();
  expect(traces()).not.toBe('');
  expect(await command('erase', '003', '--yes')).toMatchObject({ status: 0 });
  expect(traces()).toBe('');
  expect(await server.students['003'].status('GET', 'api/me')).toBe(401);
  await expect.poll(async () => Object.keys(await cells()), GENTLY).toEqual(['001', '002', '004']);
});

test('a new term keeps the old one in a backup, and has a new key and new links', async () => {
  const [file, key, old] = [join(scratch(), 'old.tar.gz'), Store.existing(data).key, server];
  for (const second of [
    command('new-term', '--out', file),
    desc(['up', '--course', course, '--data', data]),
  ])
    expect(await second).toMatchObject({
      status: 125,
      stderr: expect.stringContaining('a server is running'),
    });
  await stop();
  expect(await command('new-term', '--out', file)).toMatchObject({ status: 0 });
  await start();
  expect(Store.existing(data).key).not.toEqual(key);
  expect(server.address.search).toBe(old.address.search);
  expect(server.students['002'].link.search).not.toBe(old.students['002'].link.search);
  expect(Object.values(await cells())).toEqual([0, 0, 0, 0]);
  expect(await server.students['001'].text('GET', `api/labs/${LAB}`)).not.toContain(
    'the words of Ada',
  );
  expect(spawnSync('zgrep', ['-q', 'the words of Ada', file]).status).toBe(0);
});

test.each([
  [['up', '--queue', 'redis://127.0.0.1'], '--queue needs --course'],
  [['up', '--course', 'none.yaml', '--data', scratch()], 'none.yaml: no such file'],
  [['worker', '--queue', 'http://:secret@x'], 'such as redis://'],
  [['class', 'links', '--data', scratch()], 'holds no class'],
])('%j is refused', async (args, message) => {
  const { status, stderr } = await desc(args);
  expect([status, stderr.includes('secret')]).toEqual([125, false]);
  expect(stderr).toContain(message);
});
