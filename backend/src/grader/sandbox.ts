// SPDX-License-Identifier: BSD-2-Clause
// Runs a tool on a student's file, where it sees the toolchain and little else.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { confinement } from '../bubblewrap.ts';
import { causeOf, KitError } from '../errors.ts';
import { GIB, MIB } from '../machine/spec.ts';
import { readExcerpt } from './excerpt.ts';

/** The one folder that may be written, as the tool sees it. */
export const WORK = '/work';

/** A module takes about two CPU-seconds and 100 MiB. The wall limit ends a tool that only waits. */
const LIMITS = { cpuSeconds: 20, wallSeconds: 120, memory: GIB, file: 32 * MIB, output: 6000 };

export interface Sandbox {
  work: string;
  /** Folders of the host to show read-only, by the path that they have inside. */
  shown?: Record<string, string>;
}

export async function runSandboxed(
  { work, shown = {} }: Sandbox,
  command: string[],
): Promise<{ succeeded: boolean; output: string }> {
  const args = [
    confinement(shown),
    ['--clearenv', '--setenv', 'PATH', '/usr/bin:/bin', '--setenv', 'LC_ALL', 'C'],
    ['--size', `${2 * LIMITS.file}`, '--tmpfs', '/tmp'],
    ['--bind', work, WORK, '--chdir', WORK, '--remount-ro', '/'],
    [
      'prlimit',
      `--cpu=${LIMITS.cpuSeconds}`,
      `--as=${LIMITS.memory}`,
      `--fsize=${LIMITS.file}`,
      '--core=0',
    ],
    command,
  ].flat();
  const tool = spawn('bwrap', args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: LIMITS.wallSeconds * 1000,
    killSignal: 'SIGKILL',
  });
  try {
    const [output, errors] = await Promise.all([
      readExcerpt(tool.stdout, LIMITS.output),
      readExcerpt(tool.stderr, LIMITS.output),
      once(tool, 'close'),
    ]);
    const overtime = tool.killed ? `Stopped after ${LIMITS.wallSeconds} s.\n` : '';
    return { succeeded: tool.exitCode === 0, output: output + errors + overtime };
  } catch (error) {
    throw new KitError(`cannot start bubblewrap: ${causeOf(error)}. Run ./desc doctor.`);
  }
}
