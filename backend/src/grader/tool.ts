// SPDX-License-Identifier: BSD-2-Clause
// Runs a script of the toolchain's commands on a student's file, in a sandbox.
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { KitError } from '../errors.ts';
import { GIB, MIB } from '../machine/spec.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { readExcerpt } from './excerpt.ts';

/** A module takes half a CPU-second and 100 MiB. */
const LIMITS = { cpuSeconds: 10, memory: GIB, fileSize: 32 * MIB, mayFork: true };
const OUTPUT_KEPT = 6000;
/** A compiler has nothing to wait for, so only the host can be this slow. */
const WALL_SECONDS = 240;

export async function runTool(
  sandbox: Sandbox,
  script: string,
  args: string[],
): Promise<{ succeeded: boolean; output: string }> {
  const tool = sandbox.spawn(
    ['/usr/bin/dash', '-ec', `PATH=/usr/bin; exec 2>&1\n${script}`, 'sh', ...args],
    LIMITS,
    {
      stdio: ['ignore', 'pipe', 'pipe'],
      env: { LC_ALL: 'C', TMPDIR: '.' },
      timeout: WALL_SECONDS * 1000,
      killSignal: 'SIGKILL',
    },
  );
  const [output, complaint] = await Promise.all([
    readExcerpt(tool.stdout as Readable, OUTPUT_KEPT),
    readExcerpt(tool.stderr as Readable, OUTPUT_KEPT),
    once(tool, 'close'),
  ]);
  if (tool.killed) throw new KitError(`this host took over ${WALL_SECONDS} s to compile one file.`);
  return { succeeded: tool.exitCode === 0, output: output + complaint };
}
