// SPDX-License-Identifier: BSD-2-Clause
// The server's one machine, with its screen and its state. It is the only reader of the machine,
// so it runs at the same pace with no tab, a slow one or many.
import { EventEmitter } from 'node:events';
import { initialState, reduce } from '../../../trace/src/state.ts';
import { causeOf } from '../errors.ts';
import { Machine } from '../machine/machine.ts';
import type { Ending, MachineSpec } from '../machine/spec.ts';
import type { Status } from './protocol.ts';
import { Screen } from './screen.ts';

export type Board = Pick<MachineSpec, 'root' | 'harts' | 'memory' | 'env'>;

function explain(ending: Ending): string {
  if (ending.kind === 'exit') return `The shell exited with status ${ending.status}.`;
  if (ending.kind === 'failure') return `The machine stopped: ${ending.message}`;
  return 'The machine was stopped.';
}

export class Workbench extends EventEmitter<{ status: [Status]; state: [] }> {
  readonly screen = new Screen();
  state = initialState();
  status: Status = { phase: 'booting' };
  private machine: Machine | undefined;
  /** Settles when the newest machine has ended, and all that it wrote has been read. */
  private finished: Promise<void> | undefined;
  /** Goes up with each wish for another machine, or for none. Only the newest is granted. */
  private wish = 0;
  private closed = false;

  /** `board` is asked at each boot, because the student's files change. */
  constructor(private readonly board: () => Promise<Board>) {
    super();
    this.setMaxListeners(0);
    this.screen.on('answer', (text) => {
      // A guest that asks and never reads must not fill our memory.
      if (!this.machine?.stdin.writableNeedDrain) this.machine?.stdin.write(text);
    });
    this.screen.on('resized', ({ rows, columns }) => this.machine?.resize(rows, columns));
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
    void this.machine?.stop().catch(() => undefined);
    await this.finished;
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.emit('status', status);
  }

  private async run(wanted: () => boolean): Promise<Ending> {
    this.state = initialState();
    this.emit('state');
    await this.screen.clear();

    const job = { kind: 'terminal', ...this.screen.size } as const;
    const machine = await Machine.boot({ ...(await this.board()), job, trace: true });
    this.machine = machine;
    // Either may have changed while the files were being packed.
    machine.resize(this.screen.size.rows, this.screen.size.columns);
    if (!wanted()) void machine.stop();

    try {
      machine.stderr.resume();
      const [ending] = await Promise.all([
        machine.ended,
        this.readEvents(machine),
        this.readOutput(machine, wanted),
      ]);
      return ending;
    } finally {
      this.machine = undefined;
      await machine.stop();
    }
  }

  private async readEvents(machine: Machine): Promise<void> {
    for await (const events of machine.events()) {
      for (const event of events) reduce(this.state, event);
      this.emit('state');
    }
  }

  private async readOutput(machine: Machine, wanted: () => boolean): Promise<void> {
    for await (const text of machine.stdout.setEncoding('utf8')) {
      if (this.status.phase === 'booting' && wanted()) this.setStatus({ phase: 'running' });
      await this.screen.write(text as string);
    }
  }
}
