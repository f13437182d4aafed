// SPDX-License-Identifier: BSD-2-Clause
// What everyone in a class may ask for, beside the labs' own routes.
import { isReleased } from '../course/terms.ts';
import { filesOf, listLabs } from '../grader/manifest.ts';
import { withheld } from '../grader/results.ts';
import { sourceIn } from '../grader/submission.ts';
import { firmwareExcerpts } from '../page-files.ts';
import { workspaceOf } from '../server/lab-routes.ts';
import { reportOfGrade } from '../server/reports.ts';
import { HttpError, json, type Answer, type Route } from '../server/routes.ts';
import { ownFilesOf } from '../server/workspace.ts';
import type { Me, SubmissionView } from './api.ts';
import type { Desk } from './desk.ts';
import { progressOf } from './progress.ts';

function me({ person: { number, id, name, role }, classroom: { syllabus } }: Desk): Me {
  return { number, id, name, role, course: syllabus.course.title, zone: syllabus.course.zone };
}

function progress(desk: Desk, id: string | undefined): Answer {
  const { classroom, person } = desk;
  const entry = classroom.entryOf(person, workspaceOf(desk, id).lab.id);
  return json(progressOf(classroom.store, person, entry, false));
}

function submit(desk: Desk, id: string | undefined): Answer {
  const { lab, folder } = workspaceOf(desk, id);
  const files = ownFilesOf(lab).flatMap((name) => {
    const text = sourceIn(folder, name)?.toString();
    return text === undefined ? [] : [[name, text] as const];
  });
  if (files.length === 0) throw new HttpError(409, 'Not submitted: open the lab first.');
  desk.classroom.submit(desk.person, lab.id, Object.fromEntries(files), Date.now());
  return progress(desk, id);
}

/** Another student's submission looks just like one that does not exist. */
function submissionFor({ person, classroom: { store, syllabus } }: Desk, number: number) {
  const submission = store.submissions.byNumber(number);
  const isStaff = person.role !== 'student';
  if (submission === undefined || !(isStaff || submission.person === person.number))
    throw new HttpError(404, 'There is no such submission.');
  const rules = syllabus.course.labs.get(submission.lab);
  return {
    ...submission,
    grade: store.submissions.gradeOf(number),
    seesHidden: isStaff || (rules !== undefined && isReleased(rules)),
  };
}

function view(desk: Desk, number: number): SubmissionView {
  const { files, grade, received, seesHidden } = submissionFor(desk, number);
  const whole = desk.classroom.store.submissions.reportOf(grade);
  const rename = (trace: string): string => `${number}/${trace}`;
  return {
    files,
    report: whole && reportOfGrade(seesHidden ? whole : withheld(whole), received, rename),
  };
}

function trace(desk: Desk, number: number, name: string): Answer {
  const { grade, seesHidden } = submissionFor(desk, number);
  const body = desk.classroom.store.submissions.traceOf(grade, name, seesHidden);
  if (body === undefined)
    throw new HttpError(404, 'There is no such trace, or it has made room for newer ones.');
  return { type: 'application/gzip', body };
}

export function studentRoutes(): Route<Desk>[] {
  // The Manager's own source is the solution of most labs.
  const excerpts = {
    student: json(firmwareExcerpts(listLabs().flatMap(filesOf))),
    staff: json(firmwareExcerpts()),
  };
  const submissions = /^\/api\/labs\/([a-z0-9-]+)\/submissions$/;
  return [
    {
      method: 'GET',
      path: /^\/firmware\.json$/,
      handle: (_, __, { person }) => excerpts[person.role === 'student' ? 'student' : 'staff'],
    },
    { method: 'GET', path: /^\/api\/me$/, handle: (_, __, desk) => json(me(desk)) },
    { method: 'GET', path: submissions, handle: ([lab], _, desk) => progress(desk, lab) },
    { method: 'POST', path: submissions, handle: ([lab], _, desk) => submit(desk, lab) },
    {
      method: 'GET',
      path: /^\/api\/submissions\/(\d{1,15})$/,
      handle: ([number], _, desk) => json(view(desk, Number(number))),
    },
    {
      method: 'GET',
      path: /^\/api\/submissions\/(\d{1,15})\/([\w-]+\.jsonl)$/,
      handle: ([number, name = ''], _, desk) => trace(desk, Number(number), name),
    },
  ];
}
