// SPDX-License-Identifier: BSD-2-Clause
// Hands the grades that are owed to the graders, and stores what comes back. The database alone
// says what is owed, so a restart loses nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { causeOf } from '../errors.ts';
import { printable } from '../grader/excerpt.ts';
import { signerAmong } from '../grader/questions.ts';
import { earnedIn, statusOf } from '../grader/results.ts';
import { jobFor, type Graders } from '../jobs/job.ts';
import { log } from '../monitor/log.ts';
import { timeGrading } from '../monitor/metrics.ts';
import { LIMITS } from './limits.ts';
import type { Person } from './store/people.ts';
import type { Store } from './store/store.ts';
import type { Owed } from './store/submissions.ts';
import type { Assignment } from './syllabus.ts';

/** After a fault of the kit, the wait doubles up to the last. */
const RETRY_MS = { first: 2000, last: 30 * 60_000 };
const REGRADES_AT_ONCE = 64;

export class Grading {
  private taken = 0;
  private closed = false;
  /** Each student has one submission with the graders at a time, so a flood delays only its sender. */
  private readonly turns = new Map<number, LimitFunction>();
  private readonly regrades = pLimit(REGRADES_AT_ONCE);

  constructor(
    private readonly store: Store,
    private readonly graders: Graders,
    private readonly labOf: (id: string) => Promise<Pick<Assignment, 'lab' | 'teams'>>,
    private readonly changed: (person: Person) => void,
  ) {}

  /** Takes up whatever has become owed. */
  catchUp(): void {
    for (const owed of this.store.submissions.owed(this.taken)) {
      this.taken = owed.grade;
      void this.settle(owed);
    }
  }

  close(): Promise<void> {
    this.closed = true;
    return this.graders.close();
  }

  private async settle(owed: Owed): Promise<void> {
    const own = this.turns.get(owed.person) ?? pLimit(1);
    this.turns.set(owed.person, own);
    for (let wait = RETRY_MS.first; ; wait = Math.min(2 * wait, RETRY_MS.last)) {
      try {
        return await (owed.proposed ? this.regrades : own)(() => this.grade(owed));
      } catch (error) {
        if (this.closed) return;
        this.recordFault(owed, printable(causeOf(error)));
      }
      await sleep(wait, undefined, { ref: false });
    }
  }

  private async grade({ grade, submission: number, proposed }: Owed): Promise<void> {
    const { submissions, people, key } = this.store;
    const submission = submissions.byNumber(number);
    const person = submission && people.byNumber(submission.person);
    // Its student was erased, or its regrade discarded.
    if (!submission || !person || !submissions.isOwed(grade)) return;

    const { files, nonce } = submission;
    const { lab, teams } = await this.labOf(submission.lab);
    const student = signerAmong(teams.get(person.id) ?? [], Object.values(files)) ?? person.id;
    const job = jobFor(lab, { lab: lab.id, student, nonce }, (name) => files[name], key);
    const outcome = await timeGrading(lab.id, this.graders.grade(job, proposed === 1));
    submissions.score(
      grade,
      statusOf(lab, outcome.grade, (name) => name in files),
      outcome,
    );
    this.changed(person);
    submissions.keepTracesWithin(person.number, LIMITS.traceBytes);
    log.info({ submission: number, grade, lab: lab.id, score: earnedIn(outcome.grade) }, 'scored');
  }

  private recordFault({ grade, submission, person: number }: Owed, cause: string): void {
    log.error({ submission, grade, cause }, 'fault of the kit');
    try {
      this.store.submissions.fault(grade, cause);
      const person = this.store.people.byNumber(number);
      if (person) this.changed(person);
    } catch {
      // The disk is full, as the log has just said. The grade is still owed.
    }
  }
}
