// SPDX-License-Identifier: BSD-2-Clause
// Keeps each lab's graded attempts beside its reports, for later labs' slip days and the gradebook.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Course } from '../course/course.ts';
import type { GradedLab } from '../course/gradebook.ts';
import { KitError } from '../errors.ts';
import { findLab } from '../grader/manifest.ts';
import { writeWhole } from '../text-file.ts';
import type { WrittenMarks } from './written.ts';

const FILE = 'attempts.json';

const record = z.object({
  format: z.literal(1),
  points: z.number(),
  attempts: z.array(
    z.object({
      student: z.string(),
      received: z.number().optional(),
      status: z.string(),
      score: z.number().optional(),
      cause: z.string().optional(),
    }),
  ),
});

export const reportsBeside = (file: string, lab: string): string =>
  join(dirname(file), `${lab}-reports`);

export function writeRecord(reports: string, { points, attempts }: GradedLab): void {
  writeWhole(join(reports, FILE), JSON.stringify({ format: 1, points, attempts }, null, 1));
}

/** The labs that grade-class has graded, in the order in which they are due. */
export function gradedLabs(course: Course, marks: WrittenMarks): GradedLab[] {
  return [...course.labs].flatMap(([id, rules]) => {
    const path = join(reportsBeside(course.path, id), FILE);
    if (!existsSync(path)) return [];
    let stored: z.infer<typeof record>;
    try {
      stored = record.parse(JSON.parse(readFileSync(path, 'utf8')));
    } catch {
      throw new KitError(`${path} is damaged, or a newer kit's. Run grade-class ${id} again.`);
    }
    if (
      rules.due !== undefined &&
      stored.attempts.some((each) => each.score !== undefined && !each.received)
    )
      throw new KitError(`${id} now has a due date. Run grade-class ${id} again, with --received.`);
    return { ...stored, lab: findLab(id), rules, marks: marks.get(id) };
  });
}
