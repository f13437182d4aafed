// SPDX-License-Identifier: BSD-2-Clause
// A running class: its rules, its gradebook and its grading, kept in step with its files and its database.
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { causeOf } from '../errors.ts';
import type { Graders, ReadyLab } from '../jobs/job.ts';
import type { Pool } from '../jobs/pool.ts';
import { log } from '../monitor/log.ts';
import { HttpError } from '../server/routes.ts';
import { labsNow, LiveGradebook } from './gradebook.ts';
import { Grading } from './grading.ts';
import { Ledger, type Entry } from './ledger.ts';
import { LIMITS } from './limits.ts';
import type { Person } from './store/people.ts';
import type { Store } from './store/store.ts';
import type { Files } from './store/submissions.ts';
import {
  filesNamedBy,
  isOpen,
  readSyllabus,
  stampOf,
  type Assignment,
  type Paths,
  type Syllabus,
} from './syllabus.ts';

const DAY_MS = 86_400_000;

export class Classroom {
  gradebook: LiveGradebook;
  readonly grading;
  /** Why the course's files, as they now are, are not in force. */
  problem: string | undefined;
  private readonly inTurn = pLimit(1);
  private files;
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
    this.files = filesNamedBy(paths);
    this.filesSeen = stampOf(this.files);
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
    this.files = filesNamedBy(this.paths);
    this.filesSeen = stampOf(this.files);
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
    }
  }

  /** Follows edits to the files, the work of other commands, and labs that are released or fall due. */
  keepUp(): void {
    if (stampOf(this.files) !== this.filesSeen) void this.reread();
    const { ledger, labs } = this.gradebook;
    const writes = this.store.db.outsideVersion;
    if (writes !== this.writesSeen || !isDeepStrictEqual(labsNow(ledger), labs)) this.renew();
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

    // Never a lab's first, so that the limit cannot cost a whole grade.
    if (earlier.length > 0 && submissions.bytesOf(person.number) > LIMITS.submittedBytes)
      throw new HttpError(413, 'Not submitted: your submissions have used up their room.');

    const number = submissions.add(person.number, lab, files, received);
    log.info({ submission: number, person: person.number, lab }, 'received');
    this.gradebook.touch(person);
    this.grading.catchUp();
    return number;
  }

  /** A lab that has left the course still grades what it has received. */
  private async labOf(id: string): Promise<Pick<Assignment, 'lab' | 'teams'>> {
    const { assignments, course } = this.syllabus;
    const assigned = assignments.find(({ lab }) => lab.id === id);
    if (assigned) return assigned;
    const [lab] = await this.pool.run('prepare', [[id], course.private]);
    return { lab: lab as ReadyLab, teams: new Map() };
  }
}
