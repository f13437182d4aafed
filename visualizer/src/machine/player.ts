// SPDX-License-Identifier: BSD-2-Clause
// The one cursor in time. It moves through the record, and at its end moves the machine itself.
import { findEvent, parseQuery, type Query } from '../../../trace/src/query.ts';
import type { TraceEvent } from '../../../trace/src/schema.ts';
import type { MachineState } from '../../../trace/src/state.ts';
import { messageOf } from '../server.ts';
import { Store } from '../store.ts';
import type { Live } from './live.ts';
import { Matches } from './matches.ts';
import type { Run } from './run.ts';

const SLOW_MOTION_MS = 700;
/** Events that a search looks at between two frames. */
const SEARCH_SLICE = 20_000;

/** A running machine's last event is nearly always Linux's own, so views take one of these or a denial. */
const NOTABLE = parseQuery('enclave!=0 type!=registers');
const NOTABLE_REACH = 4000;

export interface Moment {
  state: MachineState;
  event: TraceEvent | undefined;
}

export class Player extends Store {
  /** Undefined while it follows the newest event. */
  cursor: number | undefined;
  search: { text: string; query?: Query; problem?: string } = { text: '' };
  filtering = false;
  matches: Matches | undefined;
  /** What the last command could not do. */
  message = '';
  /** Goes up when someone asks for a close look at the cursor. */
  closeUps = 0;
  private opened: Run | undefined;
  private slowMotion: ReturnType<typeof setInterval> | undefined;
  private moves = 0;
  private finding = false;

  /** `source` is the machine, or in a replay file its run. */
  constructor(private readonly source: Live | Run) {
    super();
    if (!(source instanceof Store)) return;
    let [status, boot] = [source.status, source.run.address?.boot];
    source.subscribe(() => {
      const mine = this.opened === undefined;
      if (mine && source.run.address?.boot !== boot && boot !== undefined) this.cursor = undefined;
      if (mine && source.status !== status && source.status.phase === 'paused')
        this.cursor = source.status.at;
      [status, boot] = [source.status, source.run.address?.boot];
      if (mine) this.update();
    });
  }

  get run(): Run {
    return this.opened ?? (this.source instanceof Store ? this.source.run : this.source);
  }

  /** The machine, if it is what the page shows. */
  get live(): Live | undefined {
    return this.opened === undefined && this.source instanceof Store ? this.source : undefined;
  }

  get seq(): number {
    const { first, end } = this.run.history;
    return Math.min(Math.max(this.cursor ?? end, first), end - 1);
  }

  get isSlow(): boolean {
    return this.slowMotion !== undefined;
  }

  /** The search, if only its matches are to be shown and stepped through. */
  get filter(): Query | undefined {
    return this.filtering ? this.search.query : undefined;
  }

  /** The event that the views are about. */
  get focus(): number {
    const [{ history, tracks }, { seq }] = [this.run, this];
    if (this.cursor !== undefined) return seq;
    const notable = Math.max(
      findEvent(history, NOTABLE, seq + 1, -1, NOTABLE_REACH) ?? -1,
      tracks.denials.starts.at(-1) ?? -1,
    );
    return notable >= Math.max(history.first, seq - NOTABLE_REACH) ? notable : seq;
  }

  now(): Moment {
    const [{ history }, { seq }] = [this.run, this];
    return {
      state: history.stateAt(seq),
      event: seq < history.first ? undefined : history.event(this.focus),
    };
  }

  /** With no run, it goes back to the machine. */
  open(run: Run | undefined): void {
    this.opened = run;
    this.setSlow(false);
    this.seek(undefined);
  }

  readonly seek = (seq: number | undefined, closely = false): void => {
    this.moves++;
    this.closeUps += Number(closely);
    [this.cursor, this.message] = [seq, ''];
    this.update();
  };

  say(message: string): void {
    this.message = message;
    this.changed();
  }

  setSearch(text: string, filtering = this.filtering): void {
    try {
      this.search = { text, query: text.trim() === '' ? undefined : parseQuery(text) };
    } catch (error) {
      this.search = { text, problem: messageOf(error) };
    }
    [this.filtering, this.matches] = [filtering, undefined];
    this.update();
  }

  async findNext(direction: 1 | -1): Promise<void> {
    const { query } = this.search;
    if (query === undefined) return;
    // From the newest event there is no next, so that starts again from the first.
    const from = direction > 0 && this.cursor === undefined ? -1 : this.seq;
    if ((await this.moveTo(query, from, direction)) === 'none')
      this.say(`No ${direction > 0 ? 'later' : 'earlier'} event matches.`);
  }

  async step(direction: 1 | -1, by: 'event' | 'transition'): Promise<void> {
    const until = [this.filter && this.search.text, by === 'transition' && 'mode']
      .filter(Boolean)
      .join(' ');
    if ((await this.moveTo(parseQuery(until), this.seq, direction)) !== 'none') return;
    const { live } = this;
    if (direction > 0 && live?.isOn) return live.connection.send({ type: 'resume', until });
    this.setSlow(false);
    this.say(direction > 0 ? 'The run ends here.' : 'The record begins here.');
  }

  pause(): void {
    this.setSlow(false);
    this.live?.connection.send({ type: 'pause' });
  }

  resume(): void {
    this.setSlow(false);
    this.live?.connection.send({ type: 'resume' });
    this.seek(undefined);
  }

  setSlow(on: boolean): void {
    clearInterval(this.slowMotion);
    this.slowMotion = on
      ? setInterval(() => void this.step(1, this.filter ? 'event' : 'transition'), SLOW_MOTION_MS)
      : undefined;
    if (on) this.live?.connection.send({ type: 'pause' });
    this.changed();
  }

  /** A later move overtakes one that is still looking. */
  private async moveTo(
    query: Query,
    from: number,
    direction: 1 | -1,
  ): Promise<'found' | 'none' | 'overtaken'> {
    const [move, { history }] = [++this.moves, this.run];
    for (
      let at = Math.max(from, history.first - 1);
      at >= history.first - 1 && at < history.end;
      at += direction * SEARCH_SLICE
    ) {
      const found = findEvent(history, query, at, direction, SEARCH_SLICE);
      if (found !== undefined) return (this.seek(found), 'found');
      await new Promise((resolve) => setTimeout(resolve));
      if (move !== this.moves) return 'overtaken';
    }
    return 'none';
  }

  private update(): void {
    const { run, search } = this;
    run.tracks.catchUp();
    if (this.matches?.history !== run.history)
      this.matches = search.query && new Matches(run.history, search.query);
    if (this.matches?.isWhole === false && !this.finding) {
      this.finding = true;
      requestAnimationFrame(() => {
        this.finding = false;
        this.matches?.findMore();
        this.update();
      });
    }
    this.changed();
  }
}
