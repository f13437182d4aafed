// SPDX-License-Identifier: BSD-2-Clause
// Times as people write them, in a course's time zone. Inside the kit they are milliseconds of UTC.
import { Temporal } from 'temporal-polyfill';

const WRITTEN =
  /^(\d{4}-\d\d-\d\d)(?:[T ]+(\d\d?:\d\d)(:\d\d(?:\.\d+)?)?\s*(Z|UTC|[+-]\d\d:?\d\d)?)?$/;

/** Its day and month cannot be taken for each other. */
const PLAIN_DATE = /^(\d{4}\/\d\d?\/\d\d?|\d\d? [a-z]{3,9},? \d{4}|[a-z]{3,9} \d\d?,? \d{4})\b/i;

/** Date.parse would turn 31 February into March, so it is asked for the month alone. */
function asIsoDate(date: string): string {
  const parts = date.split(/[/ ,]+/);
  const name = parts.find((part) => /^\D/.test(part));
  const [day = '', year] = parts.filter((part) => part !== name);
  const iso = name ? [year, new Date(`1 ${name} 2000`).getMonth() + 1, day] : parts;
  return iso.map((part) => String(part).padStart(2, '0')).join('-');
}

const zoned = (time: number, zone: string): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone);

export function isTimeZone(zone: string): boolean {
  try {
    // Not an abbreviation such as EST, which ignores summer time.
    return zoned(0, zone).timeZoneId === 'UTC' || zone.includes('/');
  } catch {
    return false;
  }
}

/** A deadline of "23:59" includes that minute, and a date alone that day: `edge` is then 'end'. */
export function parseTime(text: string, zone: string, edge: 'start' | 'end' = 'start'): number {
  const [, date, clock, seconds, offset] =
    WRITTEN.exec(text.trim().replace(PLAIN_DATE, asIsoDate)) ?? [];
  if (date === undefined) throw new Error(`'${text}' is not a time such as 2027-01-22 23:59`);
  const [minute, second] = edge === 'end' ? ['23:59', ':59.999'] : ['00:00', ':00'];
  const local = `${date}T${(clock ?? minute).padStart(5, '0')}${seconds ?? second}`;
  let time: Temporal.PlainDateTime;
  try {
    time = Temporal.PlainDateTime.from(local);
  } catch {
    throw new Error(`'${text}' is no time of the calendar`);
  }
  if (offset !== undefined)
    return Temporal.Instant.from(local + offset.replace('UTC', 'Z')).epochMilliseconds;
  try {
    // A day begins and ends even where the clocks change at midnight.
    const whole = edge === 'end' ? 'later' : 'compatible';
    return time.toZonedDateTime(zone, { disambiguation: clock ? 'reject' : whole })
      .epochMilliseconds;
  } catch {
    throw new Error(`the clocks of ${zone} change at '${text}'. Add an offset, such as -05:00`);
  }
}

/** A whole class asks about the same few deadlines, and time zones are slow. */
const known = new Map<string, number>();

/** By the wall clock, so a deadline at 23:59 stays there when the clocks change. */
export function daysAfter(time: number, days: number, zone: string): number {
  const key = `${time} ${days} ${zone}`;
  const later = known.get(key) ?? zoned(time, zone).add({ days }).epochMilliseconds;
  known.set(key, later);
  return later;
}

/** The days that have begun since the deadline. */
export function daysLate(deadline: number, received: number, zone: string): number {
  if (received <= deadline) return 0;
  let days = Math.max(0, Math.floor((received - deadline) / 86_400_000) - 1);
  while (daysAfter(deadline, days, zone) < received) days++;
  return days;
}

export const localTime = (time: number, zone: string): string =>
  zoned(time, zone).toPlainDateTime().toString({ smallestUnit: 'second' });

export const shownTime = (time: number, zone: string): string =>
  `${localTime(time, zone).replace('T', ' ')} ${zoned(time, zone).offset}`;
