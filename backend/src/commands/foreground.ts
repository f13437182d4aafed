// SPDX-License-Identifier: BSD-2-Clause
// Runs a machine on this process's own streams, for `run` and `shell`.
import { constants as fileFlags } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { constants } from 'node:os';
import { linesOf } from '../../../trace/src/file.ts';
import { causeOf, KitError } from '../errors.ts';
import { Machine } from '../machine/machine.ts';
import type { Job, MachineSpec } from '../machine/spec.ts';
import type { RunOptions } from './options.ts';

/** As timeout(1) exits. */
const TIMED_OUT = 124;

/** A file that the run will write. What it held stays until there is something to replace it. */
class Output {
  private started = false;

  private constructor(
    private readonly file: FileHandle,
    private readonly label: string,
  ) {}

  static async open(option: string, path: string | undefined): Promise<Output | undefined> {
    if (path === undefined) return undefined;
    const label = `${option} ${path}`;
    const file = await open(path, fileFlags.O_WRONLY | fileFlags.O_CREAT).catch(
      (error: unknown) => {
        throw new KitError(`${label}: cannot write it: ${causeOf(error)}.`);
      },
    );
    return new Output(file, label);
  }

  async write(text: string): Promise<void> {
    try {
      if (!this.started && (await this.file.stat()).isFile()) await this.file.truncate();
      this.started = true;
      await this.file.writeFile(text);
    } catch (error) {
      throw new KitError(`${this.label}: cannot write it: ${causeOf(error)}.`);
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

async function writeTrace(machine: Machine, output: Output): Promise<void> {
  for await (const events of machine.events()) await output.write(linesOf(events));
}

/** Returns the exit status. */
export async function runInForeground(
  job: Job,
  options: RunOptions & Pick<MachineSpec, 'deviceKey' | 'manifest'>,
  onBoot?: (machine: Machine) => void,
): Promise<number> {
  const trace = await Output.open('--trace', options.trace);
  const stats = await Output.open('--stats', options.stats);
  const machine = await Machine.boot({
    ...options,
    job,
    inheritStreams: true,
    trace: trace !== undefined,
    deterministic: stats !== undefined,
    timeoutSeconds: options.timeout,
  });
  onBoot?.(machine);

  let interruption = 0;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      interruption = constants.signals[signal];
      void machine.stop();
    });
  }

  try {
    if (trace) await writeTrace(machine, trace);
    const ending = await machine.ended;
    if (ending.kind === 'exit') {
      if (ending.stats) await stats?.write(`${JSON.stringify(ending.stats)}\n`);
      return ending.status;
    }
    if (ending.kind === 'timeout') {
      console.error(`desc: stopped the machine after ${options.timeout} s, as --timeout asks.`);
      return TIMED_OUT;
    }
    if (ending.kind === 'failure' && interruption === 0) throw new KitError(ending.message);
    return 128 + interruption;
  } finally {
    await Promise.all([machine.stop(), trace?.close(), stats?.close()]);
  }
}
