// SPDX-License-Identifier: BSD-2-Clause
// Decides whose machines run. Those who find the server full wait in line, and idle machines stop.
import { availableParallelism, freemem } from 'node:os';
import type { Desk } from './desk.ts';
import { SPARE_MEMORY } from './limits.ts';

/** More would only make each of them slow. */
const BOOTS_AT_ONCE = 2 * availableParallelism();

/** While others wait, a machine with no tab is kept only for as long as a reload may take. */
const ABSENCE_MS = 15_000;

export class Room {
  readonly seated = new Set<Desk>();
  readonly line = new Set<Desk>();

  constructor(
    readonly seats: number,
    private readonly idleMinutes: number,
  ) {}

  private get free(): number {
    return this.seated.size > 0 && freemem() < SPARE_MEMORY ? 0 : this.seats - this.seated.size;
  }

  has(desk: Desk): boolean {
    return this.seated.has(desk) || this.line.has(desk);
  }

  /** A desk that has a seat keeps it, for a new machine. */
  enter(desk: Desk): void {
    if (this.seated.has(desk)) return desk.workbench.restart();
    this.line.add(desk);
    this.seatNext();
    if (this.line.has(desk)) this.tell(desk, [...this.line].indexOf(desk) + 1, this.free);
  }

  leave(desk: Desk, reason: string): void {
    this.line.delete(desk);
    this.seated.delete(desk);
    desk.workbench.halt({ phase: 'ended', reason });
  }

  /** Whenever a machine has booted or ended. */
  seatNext(): void {
    for (const desk of this.seated)
      if (desk.workbench.status.phase === 'ended') this.seated.delete(desk);
    let booting = [...this.seated].filter(
      ({ workbench }) => workbench.status.phase === 'booting',
    ).length;
    for (const desk of this.line) {
      if (this.free <= 0 || booting++ >= BOOTS_AT_ONCE) return;
      this.line.delete(desk);
      this.seated.add(desk);
      desk.used();
      desk.workbench.restart();
    }
  }

  /** Once a second. */
  tidy(): void {
    const isAbsent = (desk: Desk): boolean => desk.tabs === 0 && desk.idleMs > ABSENCE_MS;
    for (const desk of this.line)
      if (isAbsent(desk)) this.leave(desk, 'The machine is not running.');
    let wanted = this.line.size - this.free;
    for (const desk of this.seated)
      if (desk.idleMs > this.idleMinutes * 60_000 || (isAbsent(desk) && wanted-- > 0))
        this.leave(desk, 'The machine was stopped, as it was idle. Your work in the labs is kept.');
    this.seatNext();
    const { free } = this;
    [...this.line].forEach((desk, index) => this.tell(desk, index + 1, free));
  }

  private tell({ workbench }: Desk, place: number, free: number): void {
    const { status } = workbench;
    const full = place > free;
    if (status.phase !== 'queued' || status.place !== place || status.full !== full)
      workbench.halt({ phase: 'queued', place, full });
  }
}
