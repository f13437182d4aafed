// SPDX-License-Identifier: BSD-2-Clause
// Debian's real Redis, and workers on hosts of their own: network namespaces, each at the end of a link.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { desc } from '../../../tests/support/desc.ts';
import {
  courseWith,
  freePort,
  GENTLY,
  host,
  logOf,
  PASSWORD,
  queueAt,
  quickWork,
  redis,
  scoresOf,
  solutionOf,
  worker,
} from '../../../tests/support/hosted.ts';
import { folderWith } from '../../../tests/support/lab.ts';
import { findLab } from '../grader/manifest.ts';
import { home } from '../kit.ts';
import { jobFor, ready } from './job.ts';
import { QueueGraders } from './queue.ts';

const LAB = 'page-remap';
const course = courseWith(`labs:\n  ${LAB}:\n`);
const logs = (running, message: string, count = 1) =>
  expect
    .poll(() => logOf(running.printed, message).length, { interval: 10 })
    .toBeGreaterThanOrEqual(count);

describe.skipIf(process.getuid?.() !== 0)('with workers on other hosts', () => {
  const ip = (line: string) => execFileSync('ip', line.split(' '));
  const hosts = [0, 1].map((index) => {
    // Of the addresses that are set aside for tests.
    const net = `198.18.${process.pid % 256}.`;
    return {
      name: `desc${process.pid}-${index}`,
      near: net + (4 * index + 1),
      far: net + (4 * index + 2),
    };
  });
  let port: number, queue, server;
  const startQueue = async () =>
    (queue = await redis(
      port,
      hosts.map(({ near }) => near),
    ));
  const workerOn = ({ name, near }) =>
    worker(queueAt(port, near), [], ['ip', 'netns', 'exec', name]);

  beforeAll(async () => {
    for (const { name, near, far } of hosts)
      [
        `netns add ${name}`,
        `link add ${name} type veth peer name wire netns ${name}`,
        `address add ${near}/30 dev ${name}`,
        `link set ${name} up`,
        `-netns ${name} address add ${far}/30 dev wire`,
        `-netns ${name} link set wire up`,
      ].forEach(ip);
    port = await freePort();
    await startQueue();
    server = await host(course, ['--queue', queueAt(port)]);
  });
  afterAll(() =>
    hosts.forEach(({ name }) => [`link delete ${name}`, `netns delete ${name}`].forEach(ip)),
  );

  test("one student's flood does not starve the rest", async () => {
    const [ada, bo] = [server.students['001'], server.students['002']];
    for (let count = 0; count < 12; count++)
      await ada.submit(LAB, { 'attack.c': `#error ${count}` });
    const last = await bo.submit(LAB, { 'attack.c': '#error' });
    const only = await workerOn(hosts[0]);
    expect(await scoresOf(ada, LAB)).toHaveLength(12);
    expect(
      logOf(server.printed.stderr, 'scored')
        .map(({ submission }) => submission)
        .slice(0, 2),
    ).toContain(last);
    await only.kill();
  });

  test('a killed worker, a cut link and a restarted queue lose nothing', async () => {
    const cy = server.students['003'];
    const doomed = await workerOn(hosts[0]);
    await cy.submit(LAB, quickWork());
    await logs(doomed, 'taken');
    await doomed.kill();

    const cutOff = await workerOn(hosts[0]);
    await logs(cutOff, 'taken');
    ip(`-netns ${hosts[0].name} link set wire down`);
    const other = await workerOn(hosts[1]);
    expect(await scoresOf(cy, LAB)).toEqual([40]);
    expect(logOf(other.printed, 'graded')).toHaveLength(1);
    ip(`-netns ${hosts[0].name} link set wire up`);
    await other.kill();

    await cy.submit(LAB, quickWork());
    await logs(cutOff, 'taken', 2);
    await queue.kill();
    await cy.submit(LAB, quickWork());
    expect(await cy.status('GET', 'health')).toBe(503);
    await startQueue();
    expect(await scoresOf(cy, LAB)).toEqual([40, 40, 40]);
    await expect.poll(() => cy.status('GET', 'health'), GENTLY).toBe(200);
    expect(logOf(server.printed.stderr, 'scored')).toHaveLength(13 + 3);
    expect(server.printed.stderr + cutOff.printed).not.toContain(PASSWORD);
  });
});

describe('with one worker', () => {
  let port: number, monitor: number, only;
  const gradeClass = (queue: string, work: string) =>
    desc([
      'grade-class',
      'iago',
      work,
      '--roster',
      join(dirname(course), 'roster.csv'),
      '--out',
      join(dirname(course), 'marks.csv'),
      '--private',
      home('examples/course/private'),
      '--queue',
      queue,
    ]);

  beforeAll(async () => {
    [port, monitor] = [await freePort(), await freePort()];
    await redis(port);
    only = await worker(queueAt(port).replace('redis', 'valkey'), [
      '--monitor-port',
      String(monitor),
    ]);
  });

  test('grade-class gets the same grade from it, private checks included, as it gives itself', async () => {
    const work = folderWith(
      Object.fromEntries(
        Object.entries(solutionOf('iago')).map(([name, text]) => [`001/${name}`, text]),
      ),
    );
    expect(await gradeClass(queueAt(port), work)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/001: graded, (\d+) of \1/),
    });
    const reports = join(dirname(course), 'iago-reports/001');
    const [report, again] = fs
      .readFileSync(join(reports, 'report.txt'), 'utf8')
      .split('To repeat it: ');
    const withoutTraces = (shown: string) => shown.replace(/^Traces: .*/m, '');
    expect(withoutTraces(execFileSync('sh', ['-c', again], { cwd: home() }).toString())).toBe(
      withoutTraces(report),
    );
    expect(fs.readdirSync(join(reports, 'hidden')).length).toBeGreaterThan(1);

    expect(await (await fetch(`http://127.0.0.1:${monitor}/metrics`)).text()).toContain(
      'desc_grading_seconds_count{lab="iago",outcome="scored"} 1',
    );
    expect((await fetch(`http://127.0.0.1:${monitor}/health`)).status).toBe(200);
  });

  test('grade-class says when no queue answers', async () => {
    expect(await gradeClass(queueAt(await freePort()), folderWith({}))).toMatchObject({
      status: 125,
      stderr: expect.stringContaining('no Redis or Valkey answers'),
    });
  });

  test('it leaves the job of another kit alone', async () => {
    const graders = new QueueGraders(new URL(queueAt(port)), () => undefined);
    const job = jobFor(
      { ...ready(findLab(LAB)), version: 'another' },
      { lab: LAB, student: 's', nonce: '' },
      () => '',
    );
    const outcome = expect(graders.grade(job)).rejects.toThrow('closed');
    await logs(only, 'left to a worker with the same kit as the sender');
    await graders.close();
    await outcome;
  });
});
