// SPDX-License-Identifier: BSD-2-Clause
// A hosted class at its deadline: 150 machines, twenty students at work, and 200 submissions in a minute.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Gradebook } from '../../backend/src/hosting/api.ts';
import { Member } from '../../tests/support/member.ts';
import { scratch, serve, writeCourse } from '../command.ts';
import { percentile, type Figure } from '../figure.ts';
import { Typist } from '../typist.ts';
import { writeClass } from './class.ts';

const [STUDENTS, MACHINES, TYPISTS] = [200, 150, 20];
const LAB = 'page-remap';

/** What the first lab and the tour have students do. */
const COMMANDS = [
  'desc-run echo hello, enclave',
  'desc-run sleep 3 & sleep 1; desc-peek $!',
  'desc-run sha256sum /etc/passwd',
];
const READING_MS = 8000;

function family(pid: string): string[] {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8');
  return [pid, ...children.split(' ').filter(Boolean).flatMap(family)];
}

/** `Pss` divides each shared page among those who share it, and `Rss` counts it for each. */
function gigabytes(pid: number | undefined, kind: 'Pss' | 'Rss'): number {
  const sizes = family(String(pid)).map(
    (each) =>
      RegExp(`^${kind}: +(\\d+)`, 'm').exec(
        fs.readFileSync(`/proc/${each}/smaps_rollup`, 'utf8'),
      )?.[1],
  );
  return (sizes.reduce((sum, size) => sum + Number(size), 0) * 1024) / 1e9;
}

async function work(typist: Typist, index: number, until: AbortSignal): Promise<number[]> {
  const waits = [];
  await sleep((index / TYPISTS) * 2 * READING_MS);
  for (let turn = index; !until.aborted; turn++) {
    const command = COMMANDS[turn % COMMANDS.length] ?? '';
    const wait = await typist.type(command);
    if (!command.includes('sleep')) waits.push(wait);
    await sleep(READING_MS);
  }
  return waits;
}

/** Returns the milliseconds to each acknowledgement. */
function submitAll(students: [string, Member][], folder: string): Promise<number[]> {
  return Promise.all(
    students.map(async ([id, student], index) => {
      await sleep((index / STUDENTS) * 60_000);
      const names = fs.readdirSync(join(folder, id));
      await student.save(
        LAB,
        Object.fromEntries(
          names.map((name) => [name, fs.readFileSync(join(folder, id, name), 'utf8')]),
        ),
      );
      const started = performance.now();
      await student.submit(LAB);
      return performance.now() - started;
    }),
  );
}

async function scoresOnceGraded(instructor: Member): Promise<Gradebook['rows']> {
  for (; ; await sleep(1500)) {
    const { rows } = await instructor.get<Gradebook>('api/staff/gradebook');
    if (rows.every(({ cells }) => cells[0]?.[1] !== 'waiting')) return rows;
  }
}

export async function* hosting(): AsyncGenerator<Figure> {
  const [data, folder] = [scratch(), scratch()];
  const right = writeClass(folder);
  const course = writeCourse(STUDENTS, `labs:\n  ${LAB}:\n`);
  const server = await serve(
    '--course',
    course,
    '--data',
    data,
    '--machines',
    `${MACHINES}`,
    '--idle-minutes',
    '60',
  );
  const instructor = new Member(new URL(server.address));
  const students = Object.entries(await instructor.students());

  let started = performance.now();
  const typists = students.slice(0, MACHINES).map(([, { link }]) => new Typist(link));
  await Promise.all(typists.map((typist) => typist.prompt()));
  yield {
    name: `${MACHINES} machines, asked for at once, have booted`,
    value: (performance.now() - started) / 1000,
    unit: 's',
  };
  for (const typist of typists) await typist.enter(COMMANDS[0] ?? '');
  const note = `${gigabytes(server.pid, 'Rss').toFixed(1)} with shared pages counted each time`;
  yield {
    name: 'Memory, once each has run an enclave',
    value: gigabytes(server.pid, 'Pss'),
    unit: 'GB',
    most: 16,
    note,
  };

  const graded = new AbortController();
  const working = Promise.all(
    typists.slice(0, TYPISTS).map((typist, index) => work(typist, index, graded.signal)),
  );
  started = performance.now();
  const acknowledged = await submitAll(students, folder);
  yield {
    name: `The slowest of ${STUDENTS} acknowledgements`,
    value: Math.max(...acknowledged),
    unit: 'ms',
    most: 1000,
  };
  const rows = await scoresOnceGraded(instructor);
  graded.abort();
  yield {
    name: 'From the first submission to the last score',
    value: (performance.now() - started) / 60_000,
    unit: 'minutes',
    most: 12,
  };
  const misjudged = rows.filter(
    ({ id, cells: [cell] }) => cell?.[1] !== 'graded' || (cell[0] === 100) !== right.includes(id),
  );
  yield { name: 'Misjudged', value: misjudged.length, unit: 'students', most: 0 };

  const waits = (await working).flat();
  const echoes = typists.flatMap((typist) => typist.echoes);
  yield {
    name: "A key's echo meanwhile, 95th percentile",
    value: percentile(echoes, 95),
    unit: 'ms',
    most: 150,
    note: `of ${echoes.length}`,
  };
  yield { name: 'Running an enclave, 95th percentile', value: percentile(waits, 95), unit: 'ms' };
  yield { name: 'Memory at the end', value: gigabytes(server.pid, 'Pss'), unit: 'GB', most: 16 };
  yield {
    name: 'The database, for each submission',
    value: fs.statSync(join(data, 'class.db')).size / STUDENTS / 1e6,
    unit: 'MB',
  };
  for (const typist of typists) typist.close();
  await server.stop();
}
