// SPDX-License-Identifier: BSD-2-Clause
// Who reaches what, on a class's real server.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { desc } from '../../../tests/support/desc.ts';
import { courseWith, host, scoresOf, solutionOf } from '../../../tests/support/hosted.ts';
import { Member } from '../../../tests/support/member.ts';
import { socketAddress, Tab } from '../../../tests/support/tab.ts';
import { home } from '../kit.ts';
import { LIMITS } from './limits.ts';
import { Store } from './store/store.ts';

const course = courseWith(`private: ${home('examples/course/private')}
labs:
  iago:
  threads:
    release: 2099-01-01
`);
let server, ada: Member, bo: Member, assistant: Member, submission: number;

beforeAll(async () => {
  server = await host(course);
  [ada, bo] = [server.students['001'], server.students['002']];
  assistant = new Member(
    new URL(
      await server.instructor.post('api/staff/people', {
        id: 'ta',
        name: 'Tia',
        role: 'assistant',
      }),
    ),
  );
  submission = await ada.submit('iago', { ...solutionOf('iago'), 'answers.md': "Ada's words" });
});

async function shellOf({ link }: Member) {
  const tab = await Tab.open(link);
  await tab.sees('root@desc');
  return tab;
}

const numberOf = async (member: Member) => (await member.get('api/me')).number;
const watching = (member: Member, number: number) => new URL(`${member.link.href}&watch=${number}`);
const refusalOf = async (link: URL) =>
  (await once(new WebSocket(socketAddress(link)), 'error'))[0].message;

test('a hidden check gives its student a verdict, and staff the rest', async () => {
  const [score] = await scoresOf(ada, 'iago');
  expect(score).toBeGreaterThan(100);
  const reportFor = async (member: Member) =>
    (await member.get(`api/submissions/${submission}`)).report.checks;
  const [own, whole] = [await reportFor(ada), await reportFor(assistant)];
  const at = own.findIndex(({ feedback }) => feedback === 'This check is hidden.');
  expect(own[at].trace).toBeUndefined();
  expect(whole[at].feedback).not.toContain('This check is hidden');
  expect(await ada.status('GET', `api/submissions/${whole[at].trace}`)).toBe(404);
  for (const [member, { trace }] of [
    [assistant, whole[at]],
    [ada, own[0]],
  ]) {
    const gzipped = await (await member.ask('GET', `api/submissions/${trace}`)).arrayBuffer();
    expect(gunzipSync(gzipped).toString()).toMatch(/^\{.*"type":"machine"/);
  }
});

test("nobody reaches another student's files, submissions or traces", async () => {
  const { report } = await ada.get(`api/submissions/${submission}`);
  for (const path of [`${submission}`, report.checks[0].trace, '999'])
    expect(await bo.status('GET', `api/submissions/${path}`)).toBe(404);
  expect((await bo.progress('iago')).submissions).toEqual([]);
  expect(await bo.text('GET', 'api/labs/iago')).not.toMatch(RegExp(`Ada's words|${server.data}`));
  expect(await ada.text('GET', 'api/labs/iago')).toContain("Ada's words");
});

test('each role has its own routes', async () => {
  const change = { person: await numberOf(ada), lab: 'iago', value: '1', note: '' };
  const forStaff = [
    ...['gradebook', 'students/2', 'checks/iago', 'marking/iago'].map((path) => ['GET', path]),
    ['POST', 'changes?preview', { ...change, kind: 'written' }],
  ];
  const forInstructors = [
    ...['regrades/iago', 'sheet', 'people', 'people/1/link', 'links', 'log'].map((path) => [
      'GET',
      path,
    ]),
    ...[
      'regrades/iago',
      'regrades/iago/apply',
      'regrades/iago/discard',
      'people',
      'people/1/link',
      'people/1/remove',
      'roster',
    ].map((path) => ['POST', path]),
    ...['override', 'extension'].map((kind) => ['POST', 'changes', { ...change, kind }]),
  ];
  const nobody = new Member(new URL('?token=0', ada.link));
  for (const [routes, expected] of [
    [forStaff, [401, 403, 200]],
    [forInstructors, [401, 403, 403]],
  ])
    for (const [method, path, body] of routes) {
      const statuses = [nobody, bo, assistant].map((member) =>
        member.status(method, `api/staff/${path}`, body),
      );
      expect(await Promise.all(statuses), path).toEqual(expected);
    }
});

test('students see no lab before its release, and no part of the Manager that they are to write', async () => {
  expect((await bo.get('api/labs')).map(({ id }) => id)).toEqual(['iago']);
  for (const [method, path] of [
    ['GET', ''],
    ['GET', '/submissions'],
    ['POST', '/submissions'],
    ['POST', '/run/attack'],
    ['PUT', '/files/attack.c'],
  ])
    expect(await bo.status(method, `api/labs/threads${path}`)).toBe(404);
  expect(await assistant.get('api/labs')).toHaveLength(2);
  expect(await assistant.text('GET', 'firmware.json')).toContain('manager/trap.S');
  expect(await bo.text('GET', 'firmware.json')).not.toMatch(/manager\/(trap\.S|thread\.c|pool\.c)/);
});

test('the compiler reaches no solution, hidden check, key or other workspace', async () => {
  const paths = [
    home('labs/iago/solution/attack.c'),
    home('examples/course/private/iago/checks.ts'),
    join(server.data, 'class.db'),
    join(server.data, 'people', String(await numberOf(ada)), 'labs/iago/answers.md'),
  ];
  await bo.save('iago', {
    'attack.c': paths
      .map(
        (path) =>
          `#if __has_include("${path}")\n#error reached\n#else\n#warning kept out\n#endif\n`,
      )
      .join(''),
  });
  const messages = (await bo.post('api/labs/iago/compile/attack'))
    .map(({ message }) => message)
    .join('\n');
  expect(messages).toContain('kept out');
  expect(messages).not.toContain('reached');
});

test('each has a machine of their own, in the sandbox, and staff look on in plain sight', async () => {
  const [own, other] = [await shellOf(ada), await shellOf(bo)];
  own.type('echo mine-$((6*7)) >/tmp/note; cat /tmp/note');
  other.type('cat /tmp/note; find / -xdev -name "*.c" -o -name class.db; echo done-$((1+1))');
  await Promise.all([own.sees('mine-42'), other.sees('done-2')]);
  expect(other.text).toMatch(/No such file[^\n]*\s+done-2/);
  const commands = server.emulators().map((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
  const emulators = commands.filter((command) => command.includes('qemu'));
  expect(emulators).toEqual([expect.stringMatching(/^bwrap/), expect.stringMatching(/^bwrap/)]);
  expect(commands.join()).not.toContain(Store.existing(server.data).setting('key'));

  const number = await numberOf(ada);
  expect(await refusalOf(watching(bo, number))).toContain('403');
  expect(await refusalOf(watching(assistant, await numberOf(server.instructor)))).toContain('403');
  const watcher = await Tab.open(watching(assistant, number));
  await watcher.sees('mine-42');
  expect(own.all('status').at(-1).watchers).toEqual(['Tia']);
  watcher.type('echo typed by staff');
  for (const message of [
    { type: 'pause' },
    { type: 'restart' },
    { type: 'resize', rows: 9, columns: 9 },
    { type: 'break-on', query: 'mode' },
  ])
    watcher.send(message);
  watcher.socket.close();
  await expect.poll(() => own.all('status').at(-1).watchers).toEqual([]);
  own.type('cat /tmp/note /tmp/note; stty size');
  await own.sees('mine-42\r\nmine-42\r\n24 200');
  expect(own.text).not.toContain('by staff');
});

test("a guest's costliest output stops no other terminal", async () => {
  const [own, other] = [await shellOf(assistant), await shellOf(bo)];
  own.type(
    String.raw`for f in L M S T I Z b @ P X; do printf "x\033[2147483647$f"; done; echo past-$((2+2)); yes $(printf '\033[600L')`,
  );
  await own.sees('past-4');
  other.type('echo still-$((2+3))');
  await other.sees('still-5');
  own.send({ type: 'restart' });
});

test('a revoked link ends at once, with its tabs, and the work stays', async () => {
  const tab = await Tab.open(ada.link);
  const closed = once(tab.socket, 'close');
  const { stdout } = await desc(['class', 'revoke', '001', '--data', server.data]);
  expect(await ada.status('GET', 'api/me')).toBe(401);
  await closed;
  expect(await refusalOf(ada.link)).toContain('401');
  expect((await new Member(new URL(stdout)).progress('iago')).submissions).toHaveLength(1);
  expect(server.printed.stderr).not.toMatch(/[0-9a-f]{48}|Ada/);
});

test("costly requests use up their sender's share, and nobody else's", async () => {
  const cy = server.students['003'];
  for (let version = 0; version < 33; version++)
    await bo.status(
      'PUT',
      'api/labs/iago/files/attack.c?keep',
      `${version}`.padEnd(255 * 1024, '\x01'),
    );
  const statuses: number[] = [];
  while (statuses.length < 40 && !statuses.includes(429))
    statuses.push(await bo.status('GET', 'api/labs/iago/history/attack.c'));
  expect([statuses.at(-1), await cy.status('GET', 'api/me')]).toEqual([429, 200]);
  expect(await bo.status('POST', 'api/labs/iago/submissions')).toBe(200);
});

test('the limits on tabs, uploads and requests hold for each person alone', async () => {
  const cy = server.students['003'];
  for (let tab = 0; tab < LIMITS.tabs; tab++)
    await once(new WebSocket(socketAddress(cy.link)), 'open');
  expect(await refusalOf(cy.link)).toContain('503');
  expect(await cy.status('PUT', 'api/labs/iago/files/attack.c', 'x'.repeat(256 * 1024 + 1))).toBe(
    413,
  );
  const flood = Array.from({ length: 2 * LIMITS.requests + 1 }, () => cy.status('GET', 'api/me'));
  expect(await Promise.all(flood)).toContain(429);
  expect(await assistant.status('GET', 'api/me')).toBe(200);
});
