// SPDX-License-Identifier: BSD-2-Clause
// Reads and validates a course file.
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { finderOf, type Student } from '../class/roster.ts';
import { causeOf, KitError } from '../errors.ts';
import { findLab } from '../grader/manifest.ts';
import { readText } from '../text-file.ts';
import { PLAIN_RULES, type Rules } from './standing.ts';
import { isTimeZone, parseTime } from './time.ts';

/** Twelve labs with pairs and extensions for 3,000 students take 500 KiB. */
const LARGEST_MIB = 4;

export interface Course {
  title: string;
  zone: string;
  /** Its own, and those that it names. */
  path: string;
  roster?: string;
  written?: string;
  private?: string;
  slipDays: number;
  /** By the lab's id, in the order in which they are due. */
  labs: Map<string, Rules>;
}

// Every value is read as text, so that the id 007 keeps its zeros.
const number = z
  .string()
  .regex(/^\d+(\.\d+)?$/, 'give a number, such as 2 or 0.5')
  .transform(Number);
const count = number.pipe(z.int('give a whole number'));
const text = z.string().min(1, 'give it a value');
const orBlank = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional());

/** The course's, unless a lab has its own. */
const policy = {
  grace_minutes: count.optional(),
  late_percent_per_day: number.pipe(z.number().max(100)).optional(),
  attempt: z.enum(['best', 'last']).optional(),
  max_attempts: count.pipe(z.number().min(1)).optional(),
};

const lab = z.strictObject({
  ...policy,
  weight: number.optional(),
  release: text.optional(),
  due: text.optional(),
  feedback: text.optional(),
  written_points: number.optional(),
  pairs: orBlank(z.array(z.array(text).min(2, 'a pair is a list of ids, such as [ada, grace]'))),
  extensions: orBlank(z.record(z.string(), text)),
});

const file = z.strictObject({
  format: z.literal('1', 'this kit reads course files that say "format: 1"'),
  title: text.default('DESC labs'),
  time_zone: z.string().refine(isTimeZone, 'give a name such as America/Chicago, or UTC'),
  roster: text.optional(),
  written: text.optional(),
  private: text.optional(),
  slip_days: count.default(0),
  ...policy,
  labs: z.record(z.string(), orBlank(lab)),
});

function rulesOf(course: z.infer<typeof file>, own: z.infer<typeof lab> = {}): Rules {
  const zone = course.time_zone;
  const [release, feedback] = [own.release, own.feedback].map((each) =>
    each === undefined ? undefined : parseTime(each, zone),
  );
  const due = own.due === undefined ? undefined : parseTime(own.due, zone, 'end');
  const extensions = Object.entries(own.extensions ?? {}).map(([id, until]): [string, number] => [
    id,
    parseTime(until, zone, 'end'),
  ]);
  if ((release ?? -Infinity) > (due ?? Infinity)) throw new Error('it is due before its release');
  for (const [id, until] of extensions)
    if (until < (due ?? Infinity)) throw new Error(`the extension of ${id} is not after 'due'`);
  const paired = own.pairs?.flat() ?? [];
  const twice = paired.toSorted().find((id, index, all) => id === all[index + 1]);
  if (twice !== undefined) throw new Error(`${twice} is in two pairs`);

  return {
    zone,
    weight: own.weight ?? PLAIN_RULES.weight,
    release,
    due,
    feedback,
    graceMinutes: own.grace_minutes ?? course.grace_minutes ?? PLAIN_RULES.graceMinutes,
    latePercent: own.late_percent_per_day ?? course.late_percent_per_day ?? PLAIN_RULES.latePercent,
    attempt: own.attempt ?? course.attempt ?? PLAIN_RULES.attempt,
    maxAttempts: own.max_attempts ?? course.max_attempts,
    writtenPoints: own.written_points,
    pairs: own.pairs ?? [],
    extensions,
  };
}

function labsOf(course: z.infer<typeof file>): Map<string, Rules> {
  const labs = Object.entries(course.labs).map(([id, own]): [string, Rules] => {
    try {
      return [findLab(id).id, rulesOf(course, own)];
    } catch (error) {
      throw new Error(`labs.${id}: ${causeOf(error).replace(/\.$/, '')}`);
    }
  });
  if (labs.length === 0) throw new Error('it lists no lab');
  const never = Number.MAX_SAFE_INTEGER;
  return new Map(labs.sort(([, a], [, b]) => (a.due ?? never) - (b.due ?? never)));
}

export function readCourse(path: string): Course {
  try {
    const course = file.parse(parse(readText(path, LARGEST_MIB), { schema: 'failsafe' }));
    const beside = (name?: string) => (name === undefined ? name : resolve(dirname(path), name));
    return {
      title: course.title,
      zone: course.time_zone,
      path: resolve(path),
      roster: beside(course.roster),
      written: beside(course.written),
      private: beside(course.private),
      slipDays: course.slip_days,
      labs: labsOf(course),
    };
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? `\n${z.prettifyError(error)}` : ` ${causeOf(error)}.`;
    throw new KitError(`the course file ${path}:${cause}`);
  }
}

export function rulesFor(course: Course | undefined, lab: string): Rules {
  const rules = course === undefined ? PLAIN_RULES : course.labs.get(lab);
  if (rules === undefined) throw new KitError(`the course file ${course?.path} has no lab ${lab}.`);
  return rules;
}

/** A mistyped id would cost its student their extension or their partner's work. */
export function checkIds(course: Course, students: Student[]): void {
  const find = finderOf(students);
  try {
    for (const [lab, { pairs, extensions }] of course.labs)
      for (const id of [...pairs.flat(), ...extensions.map(([whose]) => whose)])
        if (find(id) !== id) throw new Error(`labs.${lab} names ${id}, who is not on the roster`);
  } catch (error) {
    throw new KitError(`the course file ${course.path}: ${causeOf(error)}.`);
  }
}
