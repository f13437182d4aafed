// SPDX-License-Identifier: BSD-2-Clause
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { columnsOf, totalOf } from './gradebook.ts';
import { PLAIN_RULES, standingOf, type Attempt, type Rules } from './standing.ts';
import { daysAfter, daysLate, parseTime } from './time.ts';

const zone = 'America/Chicago';
const at = (text: string) => parseTime(text, zone);
// The clocks go forward on the 14th.
const due = parseTime('2027-03-12 23:59', zone, 'end');
const rules: Rules = { ...PLAIN_RULES, zone, due, latePercent: 20 };

const attempt = (when: string, score?: number, student = 'a'): Attempt => ({
  student,
  received: at(when),
  score,
  status: score === undefined ? 'fault of the kit' : 'graded',
});
const standing = (attempts: Attempt[], more: Partial<Rules> = {}, slipDaysLeft = 0) =>
  standingOf(attempts, { ...rules, ...more }, { team: ['a'], slipDaysLeft });

describe('times', () => {
  test.each([
    ['2027-03-12 23:59', '2027-03-13T05:59:00Z'],
    ['2027-07-01T9:05:07', '2027-07-01T14:05:07Z'],
    ['2027-07-01 07:22:13 -0400', '2027-07-01T11:22:13Z'],
    ['2027-07-01T07:22:13.365935+05:30', '2027-07-01T01:52:13.365Z'],
    ['2027-11-07 01:30 -06:00', '2027-11-07T07:30:00Z'],
  ])('%s is %s', (text, utc) => expect(at(text)).toBe(Date.parse(utc)));

  test.each([
    ['3/12/2027 23:59', /not a time such as/],
    ['2027-02-30 12:00', /no time of the calendar/],
    ['2027-03-12 11:59 PM', /not a time such as/],
    ['2027-03-14 02:30', /clocks .* change/],
    ['2027-11-07 01:30', /clocks .* change/],
  ])('%s is refused', (text, message) => expect(() => at(text)).toThrow(message));

  test('a date alone is due at its end', () => {
    expect(parseTime('2027-03-12', zone, 'end')).toBe(at('2027-03-13') - 1);
  });

  test('a day late ends at the same time on the wall clock', () => {
    fc.assert(
      fc.property(fc.nat(400), fc.integer({ min: 1, max: 400 }), (start, days) => {
        const deadline = daysAfter(due, start, zone);
        const end = daysAfter(deadline, days, zone);
        expect([0, 1].map((ms) => daysLate(deadline, end + ms, zone))).toEqual([days, days + 1]);
      }),
    );
  });
});

test.each([
  ['2027-03-12 23:59:59', {}, 0, 80],
  ['2027-03-13 00:00', {}, 0, 64],
  ['2027-03-13 00:14', { graceMinutes: 15 }, 0, 80],
  ['2027-03-13 00:15', { graceMinutes: 15 }, 0, 64],
  ['2027-03-15 00:30', {}, 0, 32],
  ['2027-03-15 00:30', {}, 2, 64],
  ['2027-04-01 12:00', {}, 3, 0],
  ['2027-04-01 12:00', { extensions: [['a', at('2027-04-02')]] }, 0, 80],
  ['2027-04-01 12:00', { extensions: [['b', at('2027-04-02')]] }, 0, 0],
])('80 points at %s, under %j and with %i slip days, count as %i', (when, more, slip, score) => {
  expect(standing([attempt(when, 80)], more as Partial<Rules>, slip).score).toBe(score);
});

test('best, last, and a limit on attempts', () => {
  const all = [attempt('2027-03-10', 50), attempt('2027-03-11', 90), attempt('2027-03-12', 70)];
  expect(standing(all).score).toBe(90);
  expect(standing(all, { attempt: 'last' }).score).toBe(70);
  expect(standing([...all, attempt('2027-05-01', 100)], { attempt: 'last' }).score).toBe(70);
  expect(standing(all, { maxAttempts: 1 }).score).toBe(50);
  expect(standing([...all, attempt('2027-03-13 12:00', 90)], {}, 3).slipDays).toBe(0);
});

test('a fault uses no attempt, and is never a 0', () => {
  const all = [attempt('2027-03-10'), attempt('2027-03-11', 90)];
  expect(standing(all, { attempt: 'last', maxAttempts: 1 }).score).toBe(90);
  expect(standing(all)).toMatchObject({ status: 'fault of the kit' });
  expect(standing(all).score).toBeUndefined();
  expect(standing([...all, attempt('2027-03-12')], { attempt: 'last' }).score).toBeUndefined();
});

describe('for any attempts', () => {
  const attempts = fc
    .uniqueArray(fc.tuple(fc.integer({ min: -50, max: 200 }), fc.nat(100)), {
      selector: ([hours]) => hours,
      maxLength: 6,
    })
    .map((all) =>
      all.map(([hours, score]) => ({
        student: 'a',
        status: 'graded',
        received: due + hours * 3_600_000,
        score,
      })),
    );

  test('their order does not matter, and no more slip days go than there are', () => {
    fc.assert(
      fc.property(attempts, fc.constantFrom('best', 'last'), fc.nat(4), (all, attempt, slip) => {
        const one = standing(all, { attempt }, slip);
        expect(standing(all.toReversed(), { attempt }, slip)).toEqual(one);
        expect(one.slipDays).toBeLessThanOrEqual(Math.min(slip, one.daysLate));
        expect(one.score).toBeLessThanOrEqual(one.attempt?.score ?? 0);
      }),
    );
  });

  test('one more attempt, slip day or minute of grace never lowers the best', () => {
    fc.assert(
      fc.property(attempts, fc.nat(3), (all, slip) => {
        const { score = 0 } = standing(all.slice(1), {}, slip);
        for (const better of [
          standing(all, {}, slip),
          standing(all.slice(1), {}, slip + 1),
          standing(all.slice(1), { graceMinutes: 90 }, slip),
        ])
          expect(better.score).toBeGreaterThanOrEqual(score);
      }),
    );
  });
});

test('slip days go to the earlier lab, partners spend their own, and weights make the total', () => {
  const students = ['a', 'b', 'c'].map((id) => ({ id, name: '', email: '' }));
  const lab = (id: string, more: Partial<Rules>, marks?: Map<string, number>) => ({
    lab: { id, written: 6 },
    rules: { ...rules, ...more },
    points: 100,
    attempts: [attempt('2027-03-14 12:00', 100)],
    marks,
  });
  const second = lab(
    'two',
    { pairs: [['a', 'b']], weight: 3, writtenPoints: 20 },
    new Map([['b', 3]]),
  );
  const columns = columnsOf([lab('one', {}), second], students, 3);
  const scores = columns.map(({ standings }) => [...standings.values()].map(({ score }) => score));
  expect(scores).toEqual([
    [100, 0, 0],
    [88, 110, 0],
  ]);
  expect(students.map(({ id }) => totalOf(columns, id))).toEqual([80, 68.75, 0]);

  const unmarked = columnsOf([lab('one', {}, new Map())], students, 0);
  expect(unmarked[0]?.standings.get('a')?.status).toBe('written part not marked');
  expect(students.map(({ id }) => totalOf(unmarked, id))).toEqual([undefined, 0, 0]);
});

test('late answers earn nothing with an earlier attempt, and a hopeless attempt holds no score up', () => {
  const rules = { ...PLAIN_RULES, due: 1000, latePercent: 20 };
  const given = { team: ['a'], slipDaysLeft: 0 };
  const [inTime, late] = [
    [500, 40],
    [2000, 52],
  ].map(([received, score]) => ({ student: 'a', status: 'graded', received, score }));
  const marked = (writtenAt: number) =>
    standingOf([inTime, late], rules, { ...given, written: 20, writtenAt }).score;
  expect([marked(500), marked(2000)]).toEqual([60, 57.6]);

  const waiting = { ...late, status: 'waiting', score: undefined };
  const scores = [{}, { maxAttempts: 1 }, { latePercent: 100 }].map(
    (more) => standingOf([inTime, waiting], { ...rules, ...more }, given).score,
  );
  expect(scores).toEqual([undefined, 40, 40]);
});
