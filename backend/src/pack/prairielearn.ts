// SPDX-License-Identifier: BSD-2-Clause
// PrairieLearn's question and assessment, and the makings of its grader's image.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { deadlineOf, teamOf } from '../course/standing.ts';
import { daysAfter, localTime } from '../course/time.ts';
import { filesOf, pointsOf, WRITTEN_PART, type Lab } from '../grader/manifest.ts';
import { instructorKey } from '../grader/secrets.ts';
import { home } from '../kit.ts';
import type { Assignment } from '../platforms/assignment.ts';
import { writeWhole } from '../text-file.ts';
import { makeNew } from '../make-new.ts';
import { copy } from './built-kit.ts';
import {
  archiveKit,
  assignmentFor,
  writeStaffFolder,
  type PlatformOptions,
} from './platform-kit.ts';

/** A right answer needs a fraction of the usual 30 s. This lets each boot hang to its limit. */
const TIMEOUT_SECONDS = 180;

/** The same when the lab is packed again, so that students' work stays with it. */
function uuidOf(name: string): string {
  const digits = createHash('sha256').update(instructorKey()).update(name).digest('hex');
  return digits.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

const questionOf = ({ id, title }: Lab, image: string) => ({
  uuid: uuidOf(`question ${id}`),
  title,
  topic: 'DESC',
  type: 'v3',
  singleVariant: true,
  gradingMethod: 'External',
  externalGradingOptions: {
    enabled: true,
    image,
    entrypoint: '/opt/kit/grade-prairielearn',
    timeout: TIMEOUT_SECONDS,
  },
});

/** A grader is not told the time, so the dates are PrairieLearn's own rules of access. */
function accessRulesOf({ rules, students }: Assignment) {
  const { zone, release, latePercent } = rules;
  const start = release === undefined ? {} : { startDate: localTime(release, zone) };
  const rulesUntil = (deadline: number | undefined, who: { uids?: string[] }) => {
    if (deadline === undefined || latePercent === 0) return [{ ...who, ...start, credit: 100 }];
    return Array.from({ length: Math.ceil(100 / latePercent) }, (_, late) => ({
      ...who,
      ...start,
      endDate: localTime(daysAfter(deadline, late, zone), zone),
      credit: Math.ceil(100 - late * latePercent),
    }));
  };
  const uidOf = (id: string): string => students.find((each) => each.id === id)?.email || id;
  return [
    ...rulesUntil(deadlineOf(rules, []), {}),
    ...rules.extensions.flatMap(([id]) => {
      const team = teamOf(rules, id);
      return rulesUntil(deadlineOf(rules, team), { uids: team.map(uidOf) });
    }),
  ];
}

function assessmentOf(lab: Lab, assignment: Assignment) {
  const largest = Math.max(0, ...assignment.rules.pairs.map(({ length }) => length));
  return {
    uuid: uuidOf(`assessment ${lab.id}`),
    type: 'Homework',
    title: lab.title,
    set: 'Lab',
    number: String(lab.order),
    ...(largest > 0 && { groupWork: true, groupMinSize: 1, groupMaxSize: largest }),
    allowAccess: accessRulesOf(assignment),
    zones: [{ questions: [{ id: `desc-${lab.id}`, points: pointsOf(lab) }] }],
  };
}

export async function packForPrairieLearn(
  id: string,
  options: PlatformOptions & { image?: string },
): Promise<void> {
  const packing = assignmentFor(id, options);
  const { lab, assignment } = packing;
  await makeNew(options.out, (draft, scratch) => {
    const write = (path: string, value: object): void =>
      writeWhole(join(draft, path), `${JSON.stringify(value, null, 2)}\n`);
    const question = `questions/desc-${id}`;
    copy(home('platforms/prairielearn/image'), join(draft, 'image'));
    archiveKit(packing, scratch, join(draft, 'image/kit.tar.gz'));
    write(`${question}/info.json`, questionOf(lab, options.image ?? `desc-${id}`));
    write(`assessments/desc-${id}/infoAssessment.json`, assessmentOf(lab, assignment));
    writeWhole(
      join(draft, question, 'question.html'),
      fs
        .readFileSync(home('platforms/prairielearn/question.html'), 'utf8')
        .replaceAll('LAB', id)
        .replace('FILES', [...filesOf(lab), WRITTEN_PART].join(', ')),
    );
    // The grader has no use for who is in the class.
    const anonymous = {
      ...assignment,
      students: [],
      rules: { ...assignment.rules, pairs: [], extensions: [] },
    };
    writeStaffFolder({ lab, assignment: anonymous }, join(draft, question, 'tests'));
  });
}
