// SPDX-License-Identifier: BSD-2-Clause
// The host's end of the control channel. kernel/init/control.c is the guest's.
import type { Duplex } from 'node:stream';
import { guestEnvironment, hasDisk, type Gem5Stats, type MachineSpec, type Stats } from './spec.ts';

/** Root in the guest can write here too, so a line that never ends must not grow without end. */
const LONGEST_LINE = 1024;

export class Control {
  ready = false;
  status: number | undefined;
  error: string | undefined;
  private readings: number[][] = [];
  private line = '';

  constructor(private readonly channel: Duplex) {
    // A write to an emulator that has gone fails; how it ended is reported elsewhere.
    channel.on('error', () => undefined);
    channel.setEncoding('utf8').on('data', (text: string) => {
      const lines = (this.line + text).split('\n');
      this.line = lines.pop()?.slice(0, LONGEST_LINE) ?? '';
      for (const line of lines) this.take(line);
    });
  }

  send(...words: (string | number)[]): void {
    const body = Buffer.from(words.map((word) => `${word}\0`).join(''));
    const length = Buffer.alloc(4);
    length.writeUInt32LE(body.length);
    this.channel.write(Buffer.concat([length, body]));
  }

  sendJob(spec: MachineSpec): void {
    const { job, env, deterministic, manifest } = spec;
    for (const setting of guestEnvironment(env).values()) this.send('env', setting);
    if (manifest !== undefined) {
      this.send('manifest', manifest.length);
      this.channel.write(manifest);
    }
    if (hasDisk(spec)) this.send('disk');
    if (deterministic) this.send('meter');
    if (job.kind === 'terminal') this.send(job.kind, job.rows, job.columns);
    else this.send(job.kind, ...job.argv);
  }

  /** What the meter counted between the job's start and its end. */
  get stats(): Stats | Gem5Stats | undefined {
    const [before, after] = this.readings;
    if (before === undefined || after === undefined) return undefined;
    const spent = (index: number): number => (after[index] ?? 0) - (before[index] ?? 0);
    return {
      instructions: { user: spent(0), supervisor: spent(1), machine: spent(2) },
      measuring: spent(3),
      ...(after.length > 4 && { cycles: spent(4), measuring_cycles: spent(5) }),
    };
  }

  private take(line: string): void {
    const [word, ...rest] = line.split(' ');
    if (word === 'ready') this.ready = true;
    else if (word === 'exit') this.status = Number(rest[0]) & 0xff;
    else if (word === 'error') this.error = rest.join(' ');
    else if (word === 'meter') this.readings[Math.min(this.readings.length, 1)] = rest.map(Number);
  }
}
