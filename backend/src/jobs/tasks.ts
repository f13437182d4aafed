// SPDX-License-Identifier: BSD-2-Clause
// What a process of a pool can be asked to do. This file is that process.
import { getPriority, setPriority } from 'node:os';
import { worker } from 'workerpool';
import { gradeFolder, type Keeping } from '../grader/grade.ts';
import { findLab } from '../grader/manifest.ts';
import { answersFor, practise, type Wish } from '../grader/practice.ts';
import { withPrivate } from '../grader/private.ts';
import { newNonce } from '../grader/secrets.ts';
import { recordedStudent, writeStudentFolder } from '../grader/student-folder.ts';
import { forgetBuilds } from '../kit.ts';
import { exitOnInterruption } from '../scratch.ts';
import { gradeJob, ready, type Job } from './job.ts';

const TASKS = {
  prepare(ids: string[], privateRoot?: string) {
    forgetBuilds();
    return ids.map((id) => ready(withPrivate(findLab(id), privateRoot)));
  },

  async start(id: string, folder: string, student?: string) {
    const lab = findLab(id);
    const answers = await answersFor(lab, student ?? recordedStudent(folder));
    writeStudentFolder(lab, folder, { student, answers });
  },

  practise: (id: string, folder: string, wish: Wish) => practise(findLab(id), folder, wish),

  /** The lab's own checks, for nobody's records. */
  check: (id: string, folder: string, keeping: Keeping) =>
    gradeFolder(findLab(id), folder, recordedStudent(folder), newNonce(), keeping),

  grade(job: Job) {
    // The lab has been edited since this process last built it.
    if (ready(findLab(job.identity.lab)).version !== job.version) forgetBuilds();
    return gradeJob(job);
  },
};

export type Tasks = typeof TASKS;

const [nice, followsEdits] = process.argv.slice(2);
// Terminals come first. The compilers and emulators that this starts inherit it.
setPriority(Math.max(getPriority(), Number(nice)));
// Before the pool's own listener, which starts the task.
if (followsEdits === 'true') process.on('message', forgetBuilds);
exitOnInterruption();
worker(TASKS);
