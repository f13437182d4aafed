// SPDX-License-Identifier: BSD-2-Clause
// One person's place on a class's server: their workspace, their jobs and their machine.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deviceKey } from '../attestation/quote.ts';
import { pointsOf, type Lab } from '../grader/manifest.ts';
import { digestOf } from '../server/gate.ts';
import type { LabState } from '../server/lab-api.ts';
import { LabJobs } from '../server/lab-jobs.ts';
import type { Learner } from '../server/lab-routes.ts';
import { Share } from '../server/share.ts';
import type { Seat } from '../server/tab.ts';
import { Workbench, type Board } from '../server/workbench.ts';
import type { Classroom } from './classroom.ts';
import { scoreSoFar } from './ledger.ts';
import { LIMITS } from './limits.ts';
import { dueOf } from './progress.ts';
import type { Room } from './room.ts';
import type { Person } from './store/people.ts';

/** In the data folder, for the machines' sandboxes. */
export const SANDBOXES = 'sandboxes';

/** What starting an emulator costs the server's thread. */
const BOOT_MS = 50;

export class Desk implements Learner, Seat {
  readonly data;
  readonly jobs;
  readonly workbench;
  /** Their own, and not those of staff who watch. */
  tabs = 0;
  private usedAt = Date.now();
  readonly share = new Share();

  constructor(
    public person: Person,
    readonly classroom: Classroom,
    readonly room: Room,
    private readonly board: Board,
  ) {
    this.data = classroom.store.workspaceOf(person);
    this.jobs = new LabJobs(classroom.pool, person.id);
    this.workbench = new Workbench(() => this.nextBoard(), { ...LIMITS, share: this.share });
    this.workbench.halt({ phase: 'ended', reason: 'The machine is not running.' });
    this.workbench.on('status', () => room.seated.has(this) && setImmediate(() => room.seatNext()));
  }

  get idleMs(): number {
    return Date.now() - this.usedAt;
  }

  used(): void {
    this.usedAt = Date.now();
  }

  start(anew: boolean): void {
    if (!anew && this.room.has(this)) return;
    void this.share.spend(BOOT_MS);
    this.room.enter(this);
  }

  labs(): Lab[] {
    return this.classroom.assignmentsFor(this.person).map(({ lab }) => lab);
  }

  ofClass(lab: Lab): Partial<LabState> {
    const entry = this.classroom.entryOf(this.person, lab.id);
    const { standing, column } = entry;
    const best = standing.status === 'no submission' ? undefined : scoreSoFar(standing);
    return {
      // The browser keeps unsaved text under this name, which no other class or person has.
      folder: digestOf(`${this.classroom.store.setting('key')} ${this.person.number} ${lab.id}`),
      points: standing.score === undefined ? pointsOf(lab) : column.most,
      best,
      due: dueOf(entry, this.person),
      standing: standing.status,
    };
  }

  private async nextBoard(): Promise<Board> {
    const { folder } = this.classroom.store;
    const sandboxIn = join(folder.path, SANDBOXES, String(this.person.number));
    rmSync(sandboxIn, { recursive: true, force: true });
    mkdirSync(sandboxIn, { recursive: true });
    const root = this.board.root ?? (await folder.root());
    return {
      ...this.board,
      root,
      sandboxIn,
      cpuSeconds: LIMITS.cpuSeconds,
      deviceKey: deviceKey(this.data.path),
    };
  }
}
