// SPDX-License-Identifier: BSD-2-Clause
// What each grading platform gets: a kit that needs nothing of its host, and a folder of secrets.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { readRoster } from '../class/roster.ts';
import { checkIds, readCourse, rulesFor } from '../course/course.ts';
import { builtLab } from '../grader/built-lab.ts';
import { findLab } from '../grader/manifest.ts';
import { withPrivate } from '../grader/private.ts';
import { instructorKey } from '../grader/secrets.ts';
import { builtBy, home } from '../kit.ts';
import { ASSIGNMENT, type Assignment } from '../platforms/assignment.ts';
import { archive, copy, copyBuilt, copyKit } from './built-kit.ts';

export interface PlatformOptions {
  out: string;
  course?: string;
  private?: string;
}

export function assignmentFor(id: string, options: PlatformOptions) {
  const course = options.course === undefined ? undefined : readCourse(options.course);
  const lab = withPrivate(findLab(id), options.private ?? course?.private);
  const students = course?.roster === undefined ? [] : readRoster(course.roster);
  if (course?.roster !== undefined) checkIds(course, students);
  const assignment: Assignment = {
    lab: id,
    rules: rulesFor(course, id),
    slipDays: course?.slipDays ?? 0,
    students: students.map(({ id, email }) => ({ id, email })),
  };
  return { lab, assignment };
}

type Packing = ReturnType<typeof assignmentFor>;

/** Nothing in it is secret. */
export function archiveKit({ lab }: Packing, scratch: string, to: string): void {
  const kit = join(scratch, 'kit');
  copyKit([lab], kit);
  copyBuilt('toolbox', kit);
  fs.rmSync(join(kit, 'built/kit/linux/vmlinux'));
  copy(builtBy('setup/portable-node'), join(kit, 'node'));
  copy(home('platforms/grade'), join(kit, 'grade'));
  archive(kit, to);
}

export function writeStaffFolder({ lab, assignment }: Packing, staff: string): void {
  fs.mkdirSync(join(staff, 'desc'), { recursive: true, mode: 0o700 });
  fs.writeFileSync(join(staff, 'desc/instructor.key'), instructorKey(), { mode: 0o600 });
  fs.writeFileSync(join(staff, ASSIGNMENT), JSON.stringify(assignment, null, 1));
  const [own, built] = [join(staff, 'private', lab.id), builtLab(lab).private];
  if (lab.private === undefined || built === undefined) return;
  copy(join(lab.private, 'checks.json'), join(own, 'checks.json'));
  // With no link, which a zip or a repository might not keep.
  copy(built, join(own, 'built', built.slice(-16)));
}
