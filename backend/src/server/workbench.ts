// SPDX-License-Identifier: BSD-2-Clause
// One person's machine, with its screen and its history. It is the only reader of the machine,
// so it runs at the same pace with no tab, a slow one or many.
import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Framer, isNotice } from '../../../trace/src/decoder.ts';
import { History, Recorder } from '../../../trace/src/history.ts';
import { causeOf } from '../errors.ts';
import { Machine } from '../machine/machine.ts';
import type { Ending, Gem5Model, MachineSpec } from '../machine/spec.ts';
import type { Status } from './protocol.ts';
import { Screen } from './screen.ts';
import { busyMs, type Share } from './share.ts';
import { Stepper } from './stepper.ts';

export type Board = Pick<
  MachineSpec,
  | keyof Gem5Model
  | 'machine'
  | 'image'
  | 'root'
  | 'harts'
  | 'memory'
  | 'env'
  | 'deviceKey'
  | 'gdbSocket'
  | 'sandboxIn'
  | 'cpuSeconds'
>;

/** What a machine may use of a server that it shares. */
export interface Allowance {
  share: Share;
  historyBytes: number;
  /** Characters of output in one boot. */
  output: number;
}

function explain(ending: Ending): string {
  if (ending.kind === 'exit') return `The shell exited with status ${ending.status}.`;
  if (ending.kind === 'failure') return `The machine stopped: ${ending.message}`;
  return 'The machine was stopped.';
}

export class Workbench extends EventEmitter<{ status: []; events: [] }> {
  readonly screen;
  /** The names of those who look on, once for each of their tabs. */
  watchers: string[] = [];
  /** `boot` tells one machine's events from another's, as in a link. */
  recording = { boot: '', recorder: new Recorder() };
  stepper: Stepper | undefined;
  breakOn = '';
  private life: Status = { phase: 'booting' };
  private machine: Machine | undefined;
  /** Settles when the newest machine has ended, and all that it wrote has been read. */
  private finished: Promise<void> | undefined;
  /** Goes up with each wish for another machine, or for none. Only the newest is granted. */
  private wish = 0;
  private closed = false;

  /** `board` is asked at each boot, because the student's files change. */
  constructor(
    private readonly board: () => Promise<Board>,
    readonly allowance?: Allowance,
  ) {
    super();
    this.screen = new Screen(allowance?.share);
    this.setMaxListeners(0);
    this.screen.on('answer', (text) => {
      // A guest that asks and never reads must not fill our memory.
      if (!this.machine?.stdin.writableNeedDrain) this.machine?.stdin.write(text);
    });
    this.screen.on('resized', ({ rows, columns }) => this.machine?.resize(rows, columns));
  }

  get status(): Status {
    return this.stepper?.paused ?? this.life;
  }

  setBreakpoint(query: string): void {
    this.breakOn = query.trim();
    this.stepper?.breakOn(this.breakOn);
    this.emit('status');
  }

  startOnce(): void {
    if (this.finished === undefined) this.restart();
  }

  restart(): void {
    if (this.closed) return;
    const stopped = this.stop();
    const wish = this.wish;
    const wanted = (): boolean => wish === this.wish;
    this.setStatus({ phase: 'booting' });
    this.finished = stopped.then(async () => {
      if (!wanted()) return;
      const reason = await this.run(wanted).then(
        explain,
        (error: unknown) => `The machine could not run: ${causeOf(error)}`,
      );
      if (wanted()) this.setStatus({ phase: 'ended', reason });
    });
  }

  /** Stops any machine, and shows why there is none. */
  halt(status: Status): void {
    void this.stop();
    this.setStatus(status);
  }

  /** Returns what ends the watching. */
  watch(name: string): () => void {
    this.watchers.push(name);
    this.emit('status');
    return () => {
      this.watchers.splice(this.watchers.indexOf(name), 1);
      this.emit('status');
    };
  }

  /** Calls `taken` once the bytes have left for the machine, or at once if there is none. */
  type(bytes: Uint8Array, taken: () => void): void {
    if (this.machine === undefined) taken();
    else this.machine.stdin.write(bytes, taken);
  }

  close(): Promise<void> {
    this.closed = true;
    return this.stop();
  }

  private async stop(): Promise<void> {
    this.wish++;
    this.stepper = undefined;
    void this.machine?.stop().catch(() => undefined);
    await this.finished;
  }

  private setStatus(status: Status): void {
    this.life = status;
    this.emit('status');
  }

  private async run(wanted: () => boolean): Promise<Ending> {
    const recorder = new Recorder(new History(this.allowance?.historyBytes));
    this.recording = { boot: randomBytes(4).toString('hex'), recorder };
    this.emit('events');
    await this.screen.clear();

    const job = { kind: 'terminal', ...this.screen.size } as const;
    const machine = await Machine.boot({ ...(await this.board()), job, trace: true });
    const stepper = new Stepper(machine, () => this.emit('status'));
    stepper.breakOn(this.breakOn);
    [this.machine, this.stepper] = [machine, stepper];
    // Either may have changed while the files were being packed.
    machine.resize(this.screen.size.rows, this.screen.size.columns);
    if (!wanted()) void machine.stop();

    try {
      machine.stderr.resume();
      const [ending] = await Promise.all([
        machine.ended,
        this.readEvents(machine, stepper),
        this.readOutput(machine, wanted),
      ]);
      return ending;
    } finally {
      this.machine = this.stepper = undefined;
      await machine.stop();
    }
  }

  private async readEvents(machine: Machine, stepper: Stepper): Promise<void> {
    const [framer, { recorder }] = [new Framer(), this.recording];
    for await (const chunk of machine.trace()) {
      const started = busyMs();
      framer.push(chunk, (view, start) => {
        if (isNotice(view, start)) stepper.takeNotice(view, start);
        else stepper.see(recorder.add(view, start));
      });
      this.emit('events');
      await this.allowance?.share.spend(busyMs() - started);
    }
  }

  private async readOutput(machine: Machine, wanted: () => boolean): Promise<void> {
    let left = this.allowance?.output ?? Infinity;
    for await (const text of machine.stdout.setEncoding('utf8') as AsyncIterable<string>) {
      if ((left -= text.length) < 0 && wanted())
        this.halt({
          phase: 'ended',
          reason: 'The machine was stopped, as it had printed too much.',
        });
      if (this.life.phase === 'booting' && wanted()) this.setStatus({ phase: 'running' });
      if (left >= 0) await this.screen.write(text);
    }
  }
}
