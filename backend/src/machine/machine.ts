// SPDX-License-Identifier: BSD-2-Clause
// One running machine: its streams, its events, and how it ended.
import type { ChildProcess, StdioOptions } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { open, type FileHandle } from 'node:fs/promises';
import { constants } from 'node:os';
import type { Duplex, Readable, Writable } from 'node:stream';
import { Decoder } from '../../../trace/src/decoder.ts';
import { RUN_BIT, type TraceEvent } from '../../../trace/src/schema.ts';
import { deviceKeyFor } from '../attestation/quote.ts';
import { FD } from './board.ts';
import { Control } from './control.ts';
import { endOfLog, earlyPowerOff, firmwareCrashed, silentBoot, withConsole } from './diagnosis.ts';
import { startGem5 } from './gem5.ts';
import { shareOfCore } from './host-load.ts';
import { limitsFor, OUT_OF_TIME, startQemu } from './qemu.ts';
import { openRootImage } from './root-image.ts';
import { GIB, SEED_SIZE, type Ending, type MachineSpec } from './spec.ts';

/** A boot takes under a second. This allows for a host that is very slow. */
const BOOT_SECONDS = 20;
const GEM5_SLOWER = 100;
/** Time for the emulator to send its last events, once asked to stop. */
const GRACE_MS = 2000;
const CONSOLE_KEPT = 64 * 1024;

async function openDisk({ root, rootImage }: MachineSpec): Promise<FileHandle | undefined> {
  if (root !== undefined) return openRootImage(root);
  return rootImage === undefined ? undefined : open(rootImage);
}

export class Machine {
  readonly ended: Promise<Ending>;
  /** The end of what the firmware and the kernel have printed. */
  console = '';
  /** Whoever stops its clock says so here, so that a pause is not taken for a silent boot. */
  paused = false;
  private log = '';
  private forced: Ending | undefined;
  private readonly control: Control;

  static async boot(spec: MachineSpec): Promise<Machine> {
    const disk = await openDisk(spec);
    const seed =
      spec.seed ?? (spec.deterministic ? Buffer.alloc(SEED_SIZE) : randomBytes(SEED_SIZE));
    const stdio: StdioOptions = ['ignore', 'pipe', 'pipe'];
    for (const [own, fd] of [FD.stdin, FD.stdout, FD.stderr].entries())
      stdio[fd] = spec.inheritStreams ? own : 'pipe';
    stdio[FD.control] = 'pipe';
    stdio[FD.trace] = spec.trace ? 'pipe' : 'ignore';
    stdio[FD.disk] = disk?.fd ?? 'ignore';
    if (spec.shared !== undefined) [stdio[FD.shared], stdio[FD.peer]] = [spec.shared, 'pipe'];

    const deviceKey = spec.deviceKey ?? deviceKeyFor(seed);
    // These go by the environment, which other users of the host cannot list.
    const env = {
      DESC_SEED: seed.toString('hex'),
      DESC_DEVICE_KEY: deviceKey.toString('hex'),
      DESC_LAB_SETTINGS: spec.settings,
      DESC_COINS: spec.coins?.map(Number).join(''),
    };
    const start = spec.machine === 'gem5' ? startGem5 : startQemu;
    const machine = new Machine(await start(spec, { stdio, env }), spec);
    void disk?.close();
    return machine;
  }

  private constructor(
    private readonly emulator: ChildProcess,
    private readonly spec: MachineSpec,
  ) {
    this.control = new Control(this.pipe(FD.control));
    this.control.sendJob(spec);
    if (spec.trace) this.tracePort.on('error', () => undefined);
    // Input that the guest never read is no error.
    if (!spec.inheritStreams) this.stdin.on('error', () => undefined);
    this.pipe(FD.log).on('data', (bytes: Buffer) => {
      this.log = (this.log + bytes.toString()).slice(-CONSOLE_KEPT);
    });
    this.pipe(FD.console).on('data', (bytes: Buffer) => {
      this.console = (this.console + bytes.toString()).slice(-CONSOLE_KEPT);
      if (firmwareCrashed(this.console.slice(-200)))
        this.force(this.failure('the firmware crashed.'));
    });
    this.ended = this.waitForEnd();
  }

  /** These three exist unless the streams are inherited. The machine waits for unread output. */
  get stdin(): Writable {
    return this.pipe(FD.stdin);
  }

  get stdout(): Readable {
    return this.pipe(FD.stdout);
  }

  get stderr(): Readable {
    return this.pipe(FD.stderr);
  }

  /** All of what `console` has the end of. */
  get serial(): Readable {
    return this.pipe(FD.console);
  }

  /** Joins the devices of two machines that were given one `shared` file. */
  join(other: Machine): void {
    for (const [from, to] of [
      [this, other],
      [other, this],
    ] as const) {
      const end = to.pipe(FD.peer).on('error', () => undefined);
      from
        .pipe(FD.peer)
        .on('close', () => end.end())
        .pipe(end);
    }
  }

  /** The trace port's bytes. Read this or `events`. */
  async *trace(): AsyncGenerator<Buffer> {
    try {
      yield* this.tracePort;
    } catch (error) {
      // An emulator that ends with a command unread resets the socket.
      if (!['ECONNRESET', 'EPIPE'].includes((error as NodeJS.ErrnoException).code ?? ''))
        throw error;
    }
  }

  /** Stops it, or lets it run until an event has one of these codes. It needs a trace. */
  runUntil(codes: boolean[] | 'now'): void {
    const bits =
      codes === 'now'
        ? 0n
        : codes.reduce(
            (sum, on, code) => sum | (BigInt(on) << BigInt(code)),
            1n << BigInt(RUN_BIT),
          );
    this.tracePort.write(new Uint8Array(BigUint64Array.of(bits).buffer));
  }

  /** Every event, in order, in batches. Call it once, right after `boot`, and read to the end. */
  async *events(): AsyncGenerator<TraceEvent[]> {
    const decoder = new Decoder();
    for await (const chunk of this.trace()) yield decoder.push(chunk);
  }

  resize(rows: number, columns: number): void {
    this.control.send('resize', rows, columns);
  }

  /** Starts the job again in a machine that `reboots`, once the guest has reset. */
  resendJob(): void {
    this.control.sendJob(this.spec);
  }

  stop(): Promise<Ending> {
    this.force({ kind: 'stopped' });
    return this.ended;
  }

  private get tracePort(): Duplex {
    return this.pipe(FD.trace);
  }

  private pipe(fd: number): Duplex {
    return this.emulator.stdio[fd] as Duplex;
  }

  private force(ending: Ending): void {
    if (this.forced !== undefined) return;
    this.forced = ending;
    this.emulator.kill('SIGTERM');
    setTimeout(() => this.emulator.kill('SIGKILL'), GRACE_MS).unref();
  }

  private failure(message: string): Ending {
    return { kind: 'failure', message: withConsole(message, this.console) };
  }

  /** Time in which the machine waits for a core, or for its trace to be read, does not count. */
  private watchBoot(): NodeJS.Timeout {
    const { machine, memory = 0, bootSeconds } = this.spec;
    const usual =
      (machine === 'gem5' ? GEM5_SLOWER : 1) * (BOOT_SECONDS + Math.floor(memory / GIB));
    const limit = bootSeconds ?? usual;
    let seconds = 0;
    const timer = setInterval(() => {
      if (this.control.ready) return clearInterval(timer);
      if (this.paused || (this.spec.trace && this.tracePort.readableLength > 0)) return;
      seconds += shareOfCore();
      if (seconds >= limit) this.force(this.failure(silentBoot(this.console, limit)));
    }, 1000);
    return timer;
  }

  private async waitForEnd(): Promise<Ending> {
    const timers = [this.watchBoot()];
    if (this.spec.timeoutSeconds !== undefined)
      timers.push(
        setTimeout(() => this.force({ kind: 'timeout' }), this.spec.timeoutSeconds * 1000),
      );
    try {
      const drained = [FD.control, FD.console, FD.log].map(
        (fd) => new Promise((resolve) => this.pipe(fd).on('close', resolve)),
      );
      await Promise.all([once(this.emulator, 'exit'), ...drained]);
    } finally {
      timers.forEach(clearTimeout);
    }

    const { status, stats, error } = this.control;
    if (status !== undefined) return { kind: 'exit', status, ...(stats && { stats }) };
    if (this.forced !== undefined) return this.forced;
    if (error !== undefined) return this.failure(`the guest could not start: ${error}.`);
    const { exitCode, signalCode } = this.emulator;
    if (exitCode === 0) return this.failure(earlyPowerOff(this.console));
    if (exitCode === OUT_OF_TIME) return this.failure(`the guest hung: ${this.log.trim()}`);
    if (signalCode === 'SIGXCPU' || exitCode === 128 + constants.signals.SIGXCPU)
      return this.failure(
        `the guest kept the emulator busy for ${limitsFor(this.spec).cpuSeconds} s.`,
      );
    const cause = endOfLog(this.log) || (signalCode ?? `status ${exitCode}`);
    return { kind: 'failure', message: `the emulator failed: ${cause}` };
  }
}
