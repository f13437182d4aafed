// SPDX-License-Identifier: BSD-2-Clause
// The parts of hosting that need no machine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../../tests/support/desc.ts';
import { columnsOf } from '../course/gradebook.ts';
import { PLAIN_RULES } from '../course/standing.ts';
import { findLab } from '../grader/manifest.ts';
import { Share } from '../server/share.ts';
import { Ledger } from './ledger.ts';
import { Database } from './store/database.ts';
import { MIGRATIONS } from './store/migrations.ts';
import { isEnrolled } from './store/people.ts';
import { classFolder, DATABASE, Store } from './store/store.ts';

const IDS = ['a', 'b', 'c', 'd'];
const rosterOf = (ids: string[]) => ids.map((id) => ({ id, name: id, email: '' }));
const outcomeWith = (points: number) => ({
  grade: {
    checks: [
      { id: 'won', passed: true, points },
      { id: 'lost', passed: false, points: 100 - points },
    ],
  },
  traces: [],
});

test('a database goes through each migration once, or through none', () => {
  const path = join(scratch(), DATABASE);
  new Database(path, ['CREATE TABLE t (a)']).run('INSERT INTO t VALUES (7)');
  const later = ['CREATE TABLE t (a)', 'UPDATE t SET a = a + 1'];
  expect(() => new Database(path, [...later, 'nonsense'])).toThrow(/nonsense/);
  expect([1, 2].map(() => new Database(path, later).value('SELECT a FROM t'))).toEqual([8, 8]);
  expect(() => new Database(path, later.slice(0, 1))).toThrow('a newer kit wrote it, in format 2');
});

test('a class that was stored in format 1 opens whole', () => {
  const data = scratch();
  new Database(join(data, DATABASE), [
    MIGRATIONS[0] + readFileSync(new URL('store/format-1.sql', import.meta.url), 'utf8'),
  ]);
  const { people, submissions, adjustments, journal, key } = Store.existing(data);
  expect(people.byToken('token')).toMatchObject({ number: 1, id: '007', canvas: { section: 'A' } });
  expect(submissions.of(1)).toMatchObject([
    { lab: 'iago', received: 1800000000000, score: 40, most: 100 },
  ]);
  expect([
    submissions.byNumber(1).files,
    submissions.reportOf(1),
    submissions.traceOf(1, 'attack.jsonl', false),
    key,
  ]).toEqual([{ 'attack.c': 'é' }, { lab: 'iago' }, Buffer.from([1, 2]), Buffer.from([0xab])]);
  expect([adjustments.of(1), journal.about(1)]).toMatchObject([
    [{ kind: 'written', value: 4.5 }],
    [{ what: 'Enrolled' }],
  ]);
});

test('after any rosters, the class is the last one, and everyone has kept their link', () => {
  fc.assert(
    fc.property(fc.array(fc.subarray(IDS), { minLength: 1, maxLength: 6 }), (rosters) => {
      const { people } = new Store(classFolder(scratch()));
      const tokens = new Map<string, string>();
      for (const ids of rosters) {
        people.enrol('test', rosterOf(ids));
        for (const { id, token } of people.all())
          expect(token).toBe(tokens.set(id, tokens.get(id) ?? token).get(id));
        expect(
          people
            .all()
            .filter(isEnrolled)
            .map(({ id }) => id)
            .sort(),
        ).toEqual(ids);
      }
      expect(tokens.size).toBe(new Set(rosters.flat()).size);
    }),
    { numRuns: 25 },
  );
});

test('a share allows a burst, and then a twentieth of the time', async () => {
  const share = new Share();
  const waits = (spent: Promise<void>) =>
    Promise.race([spent.then(() => false), setImmediate(true)]);
  vi.spyOn(performance, 'now').mockReturnValue(1e6);
  const seen = [
    await waits(share.spend(100)),
    await waits(share.spend(10)),
    await waits(share.spend(0, 200)),
  ];
  vi.spyOn(performance, 'now').mockReturnValue(1e6 + 200);
  seen.push(await waits(share.spend(0)), await waits(share.spend(10)));
  vi.restoreAllMocks();
  expect(seen).toEqual([false, true, false, false, true]);
});

test("a student's oldest traces make room, and nobody else's", () => {
  const { people, submissions } = new Store(classFolder(scratch()));
  people.enrol('test', rosterOf(['a', 'b']));
  const traces = [{ name: 't', hidden: false, gzipped: Buffer.alloc(10).toString('base64') }];
  for (const person of [2, 1, 1, 1])
    submissions.score(submissions.add(person, 'iago', { a: 'é' }, 1), 'graded', {
      ...outcomeWith(1),
      traces,
    });
  submissions.keepTracesWithin(1, 25);
  expect([1, 2, 3, 4].map((grade) => submissions.traceOf(grade, 't', false)?.length)).toEqual([
    10,
    undefined,
    10,
    10,
  ]);
  expect(submissions.bytesOf(1)).toBe(3 * Buffer.byteLength('{"a":"é"}'));
});

test('a grade keeps its first score', () => {
  const { people, submissions } = new Store(classFolder(scratch()));
  people.enrol('test', rosterOf(['a']));
  submissions.add(1, 'iago', {}, 1);
  for (const points of [30, 60]) submissions.score(1, 'graded', outcomeWith(points));
  submissions.fault(1, 'too late');
  expect([submissions.of(1), submissions.owed(0)]).toMatchObject([
    [{ score: 30, status: 'graded' }],
    [],
  ]);
});

test('submissions are listed as they were stored, oldest first, in one lab or in all', () => {
  const submission = fc.record({
    lab: fc.constantFrom('iago', 'epmp'),
    received: fc.integer({ min: 0, max: 2 ** 45 }),
    cause: fc.string({ unit: 'binary' }),
  });
  fc.assert(
    fc.property(fc.array(submission), (stored) => {
      const { db, people, submissions } = new Store(classFolder(scratch()));
      db.atomically(() => {
        people.enrol('test', rosterOf(['a', 'b']));
        for (const { lab, received, cause } of stored) {
          submissions.fault(submissions.gradeOf(submissions.add(1, lab, {}, received)), cause);
          submissions.add(2, lab, {}, received);
        }
      });
      expect(submissions.of(1)).toMatchObject(stored);
      expect(submissions.of(1, 'iago')).toMatchObject(stored.filter(({ lab }) => lab === 'iago'));
    }),
    { numRuns: 20 },
  );
});

test("one student's row is what the rules give when they are applied to the whole class", () => {
  const DAY = 86_400_000;
  const labs = ['iago', 'threads'].map((id) => findLab(id));
  const attempt = fc.record({
    student: fc.constantFrom(...IDS),
    lab: fc.nat(1),
    received: fc.integer({ min: 1, max: 6 * DAY }),
    score: fc.nat(100),
  });
  const rule = fc.record({
    attempt: fc.constantFrom('best', 'last'),
    pairs: fc.constantFrom([], [['a', 'b']], [['b', 'c', 'd']]),
    extensions: fc.constantFrom([], [['b', 4 * DAY]]),
  });
  fc.assert(
    fc.property(
      fc.uniqueArray(attempt, { selector: ({ received }) => received }),
      fc.tuple(rule, rule),
      (attempts, own) => {
        const store = new Store(classFolder(scratch()));
        const rules = own.map((each) => ({ ...PLAIN_RULES, due: DAY, latePercent: 25, ...each }));
        store.db.atomically(() => {
          store.people.enrol('test', rosterOf(IDS));
          for (const { student, lab, received, score } of attempts)
            store.submissions.score(
              store.submissions.add(IDS.indexOf(student) + 1, labs[lab].id, {}, received),
              'graded',
              outcomeWith(score),
            );
        });
        const assignments = labs.map((lab, at) => ({
          lab,
          rules: rules[at],
          teams: new Map(rules[at].pairs.flatMap((team) => team.map((id) => [id, team]))),
          extensions: new Map(rules[at].extensions),
        }));
        const ledger = new Ledger(store, {
          course: { slipDays: 2 },
          assignments,
          marks: new Map(),
        });
        const graded = labs.map((lab, at) => ({
          lab,
          rules: rules[at],
          points: 100,
          attempts: attempts
            .filter((each) => each.lab === at)
            .map((each) => ({ ...each, status: 'graded' })),
        }));
        const whole = columnsOf(graded, rosterOf(IDS), 2);
        const gist = ({ score, slipDays, attempt }) => [score, slipDays, attempt?.received];
        for (const person of store.people.all())
          expect(ledger.entriesOf(person).map(({ standing }) => gist(standing))).toEqual(
            whole.map(({ standings }) => gist(standings.get(person.id))),
          );
      },
    ),
    { numRuns: 40 },
  );
});
