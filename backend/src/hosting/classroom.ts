// SPDX-License-Identifier: BSD-2-Clause
// A running class: its rules, its gradebook and its grading, kept in step with its files and its database.
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { causeOf } from '../errors.ts';
import type { Graders, ReadyLab } from '../jobs/job.ts';
import type { Pool } from '../jobs/pool.ts';
import { log } from '../monitor/log.ts';
import { HttpError } from '../server/routes.ts';
import { LiveGradebook } from './gradebook.ts';
import { Grading } from './grading.ts';
import { Ledger, type Entry } from './ledger.ts';
import { LIMITS } from './limits.ts';
import type { Person } from './store/people.ts';
import type { Store } from './store/store.ts';
import type { Files } from './store/submissions.ts';
import { isOpen, readSyllabus, stampOf, type Assignment, type Syllabus } from './syllabus.ts';

const DAY_MS = 86_400_000;

type Paths = Parameters<typeof readSyllabus>[2];

export class Classroom {
  gradebook: LiveGradebook;
  readonly grading;
  /** Why the course's files, as they now are, are not in force. */
  problem: string | undefined;
  private readonly inTurn = pLimit(1);
  private filesSeen;
  private writesSeen;

  constructor(
    readonly store: Store,
    readonly pool: Pool,
    graders: Graders,
    private readonly paths: Paths,
    syllabus: Syllabus,
  ) {
    this.gradebook = this.renew(syllabus);
    this.filesSeen = stampOf(syllabus.files);
    this.writesSeen = store.db.outsideVersion;
    this.grading = new Grading(
      store,
      graders,
      (id) => this.labOf(id),
      (person) => this.gradebook.touch(person),
    );
  }

  get syllabus(): Syllabus {
    return this.gradebook.ledger.syllabus;
  }

  /** Staff see labs before their release. */
  assignmentsFor({ role }: Person): Assignment[] {
    return this.syllabus.assignments.filter((each) => role !== 'student' || isOpen(each));
  }

  entryOf(person: Person, lab: string | undefined): Entry {
    const entry = this.gradebook.entriesOf(person).find(({ column }) => column.lab === lab);
    if (entry === undefined) throw new HttpError(404, 'There is no such lab.');
    return entry;
  }

  /** After a change that may move any row. */
  renew(syllabus = this.syllabus): LiveGradebook {
    this.gradebook = new LiveGradebook(new Ledger(this.store, syllabus), this.store.people.all());
    // Now, so that nobody waits for it.
    this.gradebook.students().catch(() => undefined);
    return this.gradebook;
  }

  /** Reads the course's files again, and builds its private checks. */
  reread(): Promise<void> {
    this.filesSeen = stampOf(this.syllabus.files);
    return this.inTurn(() => this.read());
  }

  private async read(): Promise<void> {
    try {
      this.renew(await readSyllabus(this.store, this.pool, this.paths));
      this.problem = undefined;
      log.info('read the course again');
    } catch (error) {
      this.problem = `The earlier rules still hold, because of ${causeOf(error)}`;
      log.error({ cause: causeOf(error) }, 'cannot read the course again');
      this.renew();
    }
  }

  /** Follows edits to the files, the work of other commands, and labs that are released. */
  keepUp(): void {
    if (stampOf(this.syllabus.files) !== this.filesSeen) void this.reread();
    const [writes, open] = [this.store.db.outsideVersion, this.syllabus.assignments.filter(isOpen)];
    if (writes !== this.writesSeen || open.length !== this.gradebook.labs.length) this.renew();
    this.writesSeen = writes;
  }

  /** Returns its number, once it is on the disk. The same files again are the same submission. */
  submit(person: Person, lab: string, files: Files, received: number): number {
    const { submissions } = this.store;
    const earlier = this.gradebook.ledger.teamSubmissions(person, lab);
    const last = submissions.byNumber(earlier.at(-1)?.number ?? 0);
    if (last?.person === person.number && isDeepStrictEqual(last.files, files)) return last.number;

    const recent = earlier.filter((each) => each.received > received - DAY_MS);
    if (recent.length >= LIMITS.submissionsADay)
      throw new HttpError(
        429,
        `Not submitted: a lab takes ${LIMITS.submissionsADay} submissions a day.`,
      );

    const number = submissions.add(person.number, lab, files, received);
    log.info({ submission: number, person: person.number, lab }, 'received');
    this.gradebook.touch(person);
    this.grading.catchUp();
    return number;
  }

  /** A lab that has left the course still grades what it has received. */
  private async labOf(id: string): Promise<ReadyLab> {
    const { assignments, course } = this.syllabus;
    return (
      assignments.find(({ lab }) => lab.id === id)?.lab ??
      ((await this.pool.run('prepare', [[id], course.private]))[0] as ReadyLab)
    );
  }
}
