// SPDX-License-Identifier: BSD-2-Clause
// A kit that is built already: for students, without the files that they are to write, or for staff.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { readCourse, type Course } from '../course/course.ts';
import { shownTime } from '../course/time.ts';
import { KitError } from '../errors.ts';
import { filesOf, findLab, listLabs, type Lab } from '../grader/manifest.ts';
import { home } from '../kit.ts';
import { makeNew } from '../make-new.ts';
import { archive, copyKit, copySources } from './built-kit.ts';

const SOURCES = [
  'desc',
  ...[
    'common.sh',
    'debian',
    'doctor',
    'install',
    'packages.sh',
    'provide',
    'root',
    'trixie',
    'unpack',
  ].map((name) => `setup/${name}`),
  ...['attestation', 'hardware', 'page', 'programs', 'system-calls', 'threat-model', 'traces'].map(
    (name) => `docs/${name}.md`,
  ),
  'kernel/driver',
];

function chosenLabs(ids: string[], course?: Course): Lab[] {
  if (ids.length > 0) return [...new Set(ids)].map((id) => findLab(id));
  if (course === undefined) return listLabs();
  const released = [...course.labs].filter(([, { release = 0 }]) => release <= Date.now());
  if (released.length === 0)
    throw new KitError('no lab of this course is released yet. Name the labs to pack them anyway.');
  return released.map(([id]) => findLab(id));
}

function readmeOf(labs: Lab[], course?: Course): string {
  const rows = labs.map(({ id, title }) => {
    const { due, zone = 'UTC' } = course?.labs.get(id) ?? {};
    return `- \`${id}\`: ${title}${due === undefined ? '' : `, due ${shownTime(due, zone)}`}`;
  });
  return fs
    .readFileSync(home('platforms/student/README.md'), 'utf8')
    .replace('TITLE', () => course?.title ?? 'DESC labs')
    .replace('LABS', () => rows.join('\n'))
    .replaceAll('FIRST', labs[0]?.id ?? '');
}

export type Edition = 'student' | 'staff';

function copyEdition(edition: Edition, labs: Lab[], kit: string): void {
  copyKit(labs, kit);
  // Those of every lab, released or not. The page quotes the rest.
  const answers = edition === 'staff' ? [] : listLabs().flatMap(filesOf);
  const manager = fs
    .readdirSync(home('firmware/manager'))
    .filter((name) => !answers.includes(name));
  copySources([...SOURCES, ...manager.map((name) => `firmware/manager/${name}`)], kit);
  if (edition === 'staff')
    copySources(
      ['docs', ...labs.flatMap(({ id }) => [`labs/${id}/solution`, `labs/${id}/rubric.md`])],
      kit,
    );
}

export async function packEdition(
  edition: Edition,
  ids: string[],
  options: { out: string; course?: string },
): Promise<void> {
  const course = options.course === undefined ? undefined : readCourse(options.course);
  const labs = chosenLabs(ids, course);
  const archived = /\.(tar\.gz|tgz)$/.test(options.out);
  await makeNew(options.out, (draft, scratch) => {
    const kit = archived ? join(scratch, 'desc') : draft;
    copyEdition(edition, labs, kit);
    fs.writeFileSync(join(kit, 'README.md'), readmeOf(labs, course));
    if (archived) archive(kit, draft);
  });
}
