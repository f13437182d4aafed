// SPDX-License-Identifier: BSD-2-Clause
// Who is here: it knows people by their tokens, and gives each a desk for as long as they use it.
import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { WebSocket } from 'ws';
import { HttpError } from '../server/routes.ts';
import { serveTab } from '../server/tab.ts';
import type { Board } from '../server/workbench.ts';
import type { Classroom } from './classroom.ts';
import { Desk } from './desk.ts';
import { LIMITS } from './limits.ts';
import type { Room } from './room.ts';
import type { Person } from './store/people.ts';

const UNUSED_MS = 60_000;
/** More than a machine's flood and a reload run up together. */
const MOST_DEBT_MS = 5000;

const tooMany = (): HttpError => new HttpError(429, 'Too many requests. Try again in ten seconds.');

export class Desks {
  private readonly desks = new Map<number, Desk>();
  /** Each tab, with the person who opened it as they then were. */
  readonly tabs = new Map<WebSocket, Person>();
  private readonly requests = new RateLimiterMemory({ points: LIMITS.requests, duration: 10 });

  constructor(
    private readonly classroom: Classroom,
    private readonly room: Room,
    private readonly board: Board,
  ) {}

  async identify(token: string, method?: string): Promise<Desk> {
    const person = this.classroom.store.people.byToken(token);
    if (person === undefined)
      throw new HttpError(
        401,
        'Open your personal link. If it no longer works, ask your instructor for a new one.',
      );
    if (person.dropped)
      throw new HttpError(403, 'You are not in this class at present. Your work is kept.');
    await this.requests.consume(person.number).catch(() => {
      throw tooMany();
    });
    const desk = this.deskOf(person);
    // Never a save or a submission, which a runaway program must not hold up.
    if (person.role === 'student' && method === 'GET' && desk.share.debtMs > MOST_DEBT_MS)
      throw tooMany();
    desk.used();
    return desk;
  }

  /** With `watch`, a member of staff looks on at that student's machine. */
  admit(own: Desk, watch: string | null): (socket: WebSocket) => void {
    const { person } = own;
    if (
      [...this.tabs.values()].filter(({ number }) => number === person.number).length >= LIMITS.tabs
    )
      throw new HttpError(503, 'Too many tabs are open.');
    const watched = watch === null ? undefined : this.watched(person, Number(watch));
    return (socket) => {
      this.tabs.set(socket, person);
      socket.on('close', () => this.tabs.delete(socket));
      if (watched) return serveTab(socket, watched, person.name || person.id);
      own.tabs++;
      socket.on('close', () => {
        own.tabs--;
        own.used();
      });
      serveTab(socket, own);
    };
  }

  /** Ends the tabs and the machines of links that no longer work. */
  endRevoked(): void {
    const current = new Set(
      this.classroom.store.people.all().flatMap(({ token, dropped }) => (dropped ? [] : token)),
    );
    for (const [socket, { token }] of this.tabs) if (!current.has(token)) socket.terminate();
    for (const desk of this.desks.values())
      if (!current.has(desk.person.token) && this.room.has(desk))
        this.room.leave(desk, 'The machine was stopped.');
  }

  forgetUnused(): void {
    for (const [number, desk] of this.desks) {
      const isOpen = desk.tabs + desk.workbench.watchers.length > 0;
      if (!isOpen && !this.room.has(desk) && desk.jobs.isIdle && desk.idleMs > UNUSED_MS)
        this.desks.delete(number);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.desks.values()].map(({ workbench }) => workbench.close()));
  }

  private watched(watcher: Person, number: number): Desk {
    const { people, journal } = this.classroom.store;
    const student = watcher.role === 'student' ? undefined : people.byNumber(number || 0);
    if (student?.role !== 'student')
      throw new HttpError(403, "Only staff may watch, and only a student's machine.");
    journal.add(watcher.id, 'Watched the machine', { person: number });
    return this.deskOf(student);
  }

  private deskOf(person: Person): Desk {
    const desk =
      this.desks.get(person.number) ?? new Desk(person, this.classroom, this.room, this.board);
    this.desks.set(person.number, desk);
    desk.person = person;
    return desk;
  }
}
