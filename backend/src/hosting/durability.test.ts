// SPDX-License-Identifier: BSD-2-Clause
// A submission that was acknowledged is never lost, and is scored once.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../../tests/support/desc.ts';
import {
  courseWith,
  freePort,
  GENTLY,
  host,
  kill,
  logOf,
  queueAt,
  quickWork,
  redis,
  scoresOf,
  worker,
} from '../../../tests/support/hosted.ts';
import { Store, WORKSPACES } from './store/store.ts';

const LAB = 'page-remap';
const course = courseWith(`labs:\n  ${LAB}:\n`);
// What a kill leaves behind goes with the tests' own folders.
vi.stubEnv('TMPDIR', scratch());

test(
  'the server and the workers are killed 100 times, at random moments',
  { timeout: 1_200_000 },
  async () => {
    const [data, port] = [scratch(), await freePort()];
    await redis(port);
    const acknowledged = new Map<number, string>();
    let log = '';

    async function killServer(
      options: string[],
      [lifetime, lastWord]: [number, number],
      round: number,
    ) {
      const server = await host(course, options, data);
      const submit = (id: string, files: Record<string, string>) =>
        server.students[id].submit(LAB, files).then(
          (number) => acknowledged.set(number, files['attack.c']),
          // Only a lost connection may stop it.
          (error) => expect(error).toBeInstanceOf(TypeError),
        );
      if (round % 4 === 0) await submit('001', quickWork());
      if (round % 4 === 2) await submit('002', { 'attack.c': `#error early ${round}` });
      await sleep(lifetime);
      // This one meets the kill, and needs no boot: it has no attack that compiles.
      await Promise.all([
        submit('002', { 'attack.c': `#error ${round}` }),
        sleep(lastWord).then(() => kill(server.child)),
      ]);
      await server.closed;
      log += server.printed.stderr;
    }

    const moments = fc.sample(fc.noBias(fc.tuple(fc.nat(1500), fc.nat(40))), 100);
    for (const [round, moment] of moments.slice(0, 25).entries())
      await killServer([], moment, round);
    await Promise.all([
      (async () => {
        for (const [round, moment] of moments.slice(25, 60).entries())
          await killServer(['--queue', queueAt(port)], moment, 25 + round);
      })(),
      (async () => {
        for (const [lifetime] of moments.slice(60)) {
          const doomed = await worker(queueAt(port));
          await sleep(lifetime);
          await doomed.kill();
        }
      })(),
    ]);

    const server = await host(course, ['--queue', queueAt(port)], data);
    await worker(queueAt(port), ['--jobs', '2']);
    expect(new Set(await scoresOf(server.students['001'], LAB))).toEqual(new Set([40]));
    expect(new Set(await scoresOf(server.students['002'], LAB))).toEqual(new Set([0]));

    const { db, submissions } = Store.existing(data);
    expect(acknowledged.size).toBeGreaterThanOrEqual(30);
    for (const [number, text] of acknowledged)
      expect(submissions.byNumber(number)?.files).toEqual({ 'attack.c': text });
    const counts = ['submissions', 'grades', 'reports'].map((table) =>
      db.value(`SELECT count(*) FROM ${table}`),
    );
    expect([new Set(counts).size, db.value('PRAGMA integrity_check')]).toEqual([1, 'ok']);
    const scored = logOf(log + server.printed.stderr, 'scored').map(({ submission }) => submission);
    expect(scored).toHaveLength(new Set(scored).size);
  },
);

test('on a full disk nothing is acknowledged that is not stored, and nothing is misjudged', async () => {
  // A small disk that only the server has, for its data and for its scratch folders.
  const disk = scratch();
  const mounted = [
    'unshare',
    '--map-root-user',
    '--mount',
    'sh',
    '-ec',
    'mount -t tmpfs -o size=96m none "$0"; TMPDIR=$0 exec "$@"',
    disk,
  ];
  const port = await freePort();
  await redis(port);
  for (const options of [[], ['--queue', queueAt(port)]]) {
    const server = await host(course, options, join(disk, 'data'), mounted);
    const [ada, bo, cy] = ['001', '002', '003'].map((id) => server.students[id]);
    const filler = `/proc/${server.child.pid}/root${disk}/filler`;
    const kept = quickWork();
    await bo.save(LAB, kept);
    await ada.submit(LAB, quickWork());
    expect(() => fs.writeFileSync(filler, Buffer.alloc(96 << 20))).toThrow(/ENOSPC/);
    // With a queue, it is the score that finds no room.
    if (options.length > 0) await worker(queueAt(port));

    await expect
      .poll(() => logOf(server.printed.stderr, 'fault of the kit'), GENTLY)
      .not.toEqual([]);
    // The grader has cleared up after itself.
    expect(() => fs.appendFileSync(filler, Buffer.alloc(96 << 20))).toThrow(/ENOSPC/);
    await expect(bo.submit(LAB)).rejects.toThrow(/^507 .*disk is full/);
    await expect(bo.save(LAB, quickWork())).rejects.toThrow(/^507/);
    expect((await bo.progress(LAB)).submissions).toEqual([]);
    expect(await bo.status('GET', 'health')).toBe(503);
    expect(await cy.status('GET', `api/labs/${LAB}`)).toBe(507);

    fs.rmSync(filler);
    // The lab that could not be opened left no stump to pass for work.
    await cy.get(`api/labs/${LAB}`);
    const workspaces = join(dirname(filler), 'data', WORKSPACES);
    expect(execFileSync('find', [workspaces, '-type', 'f', '-empty']).toString()).toBe('');
    const number = await bo.submit(LAB);
    expect([await scoresOf(ada, LAB), await scoresOf(bo, LAB)]).toEqual([[40], [40]]);
    expect((await bo.get(`api/submissions/${number}`)).files).toEqual(kept);
    server.child.kill();
  }
});
