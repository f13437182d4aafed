// SPDX-License-Identifier: BSD-2-Clause
// A hosted class, a queue and its workers, as their keepers would start them.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, expect, vi } from 'vitest';
import { findLab, HALVES } from '../../backend/src/grader/manifest.ts';
import { solutionText } from '../../backend/src/grader/student-folder.ts';
import { home, provide } from '../../backend/src/kit.ts';
import { scratch } from './desc.ts';
import { folderWith } from './lab.ts';
import { Member } from './member.ts';
import { PATIENTLY } from './patience.ts';
import { up } from './up.ts';

export const ROSTER =
  'id,name,email\n001,Ada,ada@example.org\n002,Bo,bo@example.org\n003,=Cy,cy@example.org\n';

/** Slowly enough for the limit on requests. */
export const GENTLY = { interval: 400 };

export const courseWith = (rules: string, roster = ROSTER): string =>
  join(
    folderWith({
      'course.yaml': `format: 1\ntime_zone: UTC\nroster: roster.csv\n${rules}`,
      'roster.csv': roster,
    }),
    'course.yaml',
  );

export function solutionOf(id: string): Record<string, string> {
  const lab = findLab(id);
  return Object.fromEntries(
    HALVES.map((name) => [lab.halves[name].file, solutionText(lab, lab.halves[name])]),
  );
}

/** For page-remap: one boot, which earns 40. Each is another submission. */
let made = 0;
export const quickWork = () => ({
  'attack.c': `${readFileSync(home('labs/page-remap/solution/attack.c'), 'utf8')}// ${++made}\n`,
});

export async function host(
  course: string,
  options: string[] = [],
  data = scratch(),
  under: string[] = [],
) {
  const server = await up(['--port', '0', '--course', course, ...options], data, under);
  await vi.waitUntil(() => logOf(server.printed.stderr, 'serving the class').length, PATIENTLY);
  const [{ local }] = logOf(server.printed.stderr, 'serving the class');
  const instructor = new Member(new URL(server.address.search, local));
  return { ...server, instructor, students: await instructor.students() };
}

export const logOf = (printed: string, message: string) =>
  printed
    .split('\n')
    .slice(0, -1)
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line))
    .filter(({ msg }) => msg === message);

export async function scoresOf(student: Member, lab: string) {
  const scores = async () => (await student.progress(lab)).submissions.map(({ score }) => score);
  await expect.poll(scores, GENTLY).not.toContain(undefined);
  return scores();
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

const started: ChildProcess[] = [];
afterAll(() => started.forEach((child) => child.kill()));

/** It is ready once it has printed `ready`. */
export async function daemon([program, ...args]: string[], ready: string) {
  const child = spawn(program, args);
  started.push(child);
  const running = { child, printed: '', kill: () => kill(child) };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (bytes) => (running.printed += bytes));
  await vi.waitUntil(() => running.printed.includes(ready) || child.exitCode !== null, PATIENTLY);
  expect(running.printed).toContain(ready);
  return running;
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

export const PASSWORD = 'not-for-the-log';

/** Debian's Redis, which keeps nothing when it stops. */
export const redis = (port: number, addresses: string[] = []) =>
  daemon(
    [
      join(provide('servers'), 'usr/bin/redis-server'),
      '--port',
      `${port}`,
      '--bind',
      '127.0.0.1',
      ...addresses,
      '--save',
      '',
      '--dir',
      scratch(),
      '--requirepass',
      PASSWORD,
    ],
    'Ready to accept',
  );

export const queueAt = (port: number, address = '127.0.0.1') =>
  `redis://:${PASSWORD}@${address}:${port}`;

/** It has a data folder of its own, and so no key. */
export const worker = (queue: string, options: string[] = [], under: string[] = []) =>
  daemon(
    [
      ...under,
      'env',
      `XDG_DATA_HOME=${scratch()}`,
      `TMPDIR=${scratch()}`,
      home('desc'),
      'worker',
      '--queue',
      queue,
      '--jobs',
      '1',
      ...options,
    ],
    'waiting for jobs',
  );
