// SPDX-License-Identifier: BSD-2-Clause
// Who is let in, and what the command does with bad options.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { desc, scratch } from '../../../tests/support/desc.ts';
import { socketAddress } from '../../../tests/support/tab.ts';
import { up, type Up } from '../../../tests/support/up.ts';
import { LONGEST_MESSAGE } from './limits.ts';
import { USUAL_PORT } from './listen.ts';

const PROXY = 'https://lab.example';
const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

let server: Up;
let firstPing: Promise<unknown>;
beforeAll(async () => {
  server = await up(['--port', '0', '--origin', PROXY]);
  firstPing = once(await connect(), 'ping');
});

async function connect() {
  const socket = new WebSocket(socketAddress(server.address));
  await once(socket, 'open');
  return socket;
}

function statusOf(path: string, headers: Record<string, string> = {}) {
  return new Promise((resolve, reject) => {
    const done = (response: IncomingMessage) => {
      resolve(response.statusCode);
      request.destroy();
    };
    const request = get(
      { host: '127.0.0.1', port: server.address.port, path, headers, agent: false },
      done,
    );
    request.on('upgrade', done).on('error', reject);
  });
}

/** Of the page, then of the WebSocket. */
const statusesOf = (query: string, headers = {}) =>
  Promise.all([
    statusOf(`/${query}`, headers),
    statusOf(`/socket${query}`, { ...UPGRADE, ...headers }),
  ]);

test('standard output is the address alone, and the page and all that it names load', async () => {
  expect(server.printed.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}\n$/);
  const page = await fetch(server.address);
  expect(page.headers.get('content-security-policy')).toContain(
    "default-src 'none'; script-src 'self';",
  );
  const files = [...(await page.text()).matchAll(/(?:src|href)="(?!data:)(.*?)"/g)].map(
    ([, name]) => new URL(name, server.address),
  );
  expect(files).toHaveLength(2);
  for (const file of files) {
    expect(file.origin).toBe(server.address.origin);
    expect((await fetch(file)).status).toBe(200);
    expect(await statusOf(file.pathname)).toBe(401);
  }
});

test('the page and the WebSocket need the whole token', async () => {
  const right = server.address.search;
  expect(await statusesOf(right)).toEqual([200, 101]);
  for (const query of [
    '',
    '?token=',
    '?token=%ff',
    right.slice(0, -1),
    `${right}0`,
    `${right.slice(0, -1)}x`,
  ])
    expect(await statusesOf(query), query).toEqual([401, 401]);
});

test('another origin is refused, even with the token', async () => {
  const { search, origin: own } = server.address;
  for (const origin of [own, PROXY])
    expect(await statusesOf(search, { origin })).toEqual([200, 101]);
  for (const origin of [
    'http://other.example',
    'null',
    'http://127.0.0.1:1',
    `${own}.other.example`,
  ])
    expect(await statusesOf(search, { origin }), origin).toEqual([403, 403]);
});

test('another host name is refused, even with the token', async () => {
  const { search } = server.address;
  for (const host of ['localhost:9000', 'lab.example'])
    expect(await statusesOf(search, { host })).toEqual([200, 101]);
  for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example'])
    expect(await statusesOf(search, { host, origin: `http://${host}` }), host).toEqual([403, 403]);
});

test('only the files of the page are served', async () => {
  for (const path of ['/../cli.mjs', '/%2e%2e/cli.mjs', '//', '/%'])
    expect(await statusOf(path + server.address.search), path).toBe(404);
  expect((await fetch(server.address, { method: 'POST' })).status).toBe(405);
});

test('it listens on loopback alone', () => {
  const LISTENING = '0A';
  const port = Number(server.address.port).toString(16).toUpperCase().padStart(4, '0');
  const listeners = readFileSync('/proc/net/tcp', 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === LISTENING && local.endsWith(`:${port}`));
  expect(listeners.map(([, local]) => local)).toEqual([`0100007F:${port}`]);
});

test.each([
  ['no JSON', '{', 1008],
  ['no object', 'null', 1008],
  ['an unknown type', '{"type":"format"}', 1008],
  ['a huge terminal', '{"type":"resize","rows":1e6,"columns":80}', 1008],
  ['a size in words', '{"type":"resize","rows":"24","columns":80}', 1008],
  ['a negative length', '{"type":"output-shown","length":-1}', 1008],
  ['a bad condition', '{"type":"break-on","query":"colour=red"}', 1008],
  ['too many bytes', Buffer.alloc(LONGEST_MESSAGE + 1), 1009],
])('a message with %s closes that connection, and boots nothing', async (_, message, code) => {
  const socket = await connect();
  socket.send(message);
  expect((await once(socket, 'close'))[0]).toBe(code);
  expect(await statusOf(`/${server.address.search}`)).toBe(200);
  expect(server.emulators()).toEqual([]);
});

async function occupy(port: number) {
  const other = createServer().listen(port, '127.0.0.1');
  onTestFinished(() => void other.close());
  // A port that is taken already is as good.
  await once(other, 'listening').catch(() => undefined);
  return (other.address() as AddressInfo | null)?.port;
}

test('a busy --port is an error, and a busy default is not', async () => {
  const port = await occupy(0);
  expect(await desc(['up', '--data', scratch(), '--port', String(port)])).toMatchObject({
    status: 125,
    stdout: '',
    stderr: expect.stringContaining(`--port ${port}: another program is using it`),
  });

  await occupy(USUAL_PORT);
  const { address } = await up([]);
  expect(Number(address.port)).not.toBe(USUAL_PORT);
  expect((await fetch(address)).status).toBe(200);
});

test('a bad option is named, and nothing is served', async () => {
  const file = join(scratch(), 'file');
  writeFileSync(file, '');
  for (const [option, value] of [
    ['--port', '65536'],
    ['--origin', 'lab'],
    ['--data', file],
    ['--root', `${file}-missing`],
  ]) {
    const { status, stdout, stderr } = await desc([
      'up',
      '--port',
      '0',
      '--data',
      scratch(),
      option,
      value,
    ]);
    expect({ failed: status !== 0, stdout }).toEqual({ failed: true, stdout: '' });
    expect(stderr).toContain(option);
    expect(stderr).not.toContain('    at ');
  }
});

test('an idle connection is pinged', async () => {
  await expect(firstPing).resolves.toBeDefined();
});

test("a lab's routes reach only the student's own files and traces, within the limit", async () => {
  const ask = async (method: string, path: string, body?: string, search = server.address.search) =>
    (await fetch(new URL(`api/labs/${path}${search}`, server.address), { method, body })).status;
  expect(await ask('PUT', 'page-remap/files/attack.c', 'x', '')).toBe(401);
  for (const path of ['files/clinic.c', 'files/..', 'files/..%2fx', 'files/.desc-student.json'])
    expect(await ask('PUT', `page-remap/${path}`, 'x'), path).toBeGreaterThanOrEqual(404);
  for (const path of [
    'nope',
    'page-remap/history/rubric.md',
    'page-remap/traces/..%2f..%2fdevice.key',
  ])
    expect(await ask('GET', path), path).toBe(404);
  expect(await ask('PUT', 'page-remap/files/attack.c', 'x'.repeat(256 * 1024 + 1))).toBe(413);
  expect(await ask('PUT', 'page-remap/files/attack.c', 'x'.repeat(256 * 1024))).toBe(200);
});
