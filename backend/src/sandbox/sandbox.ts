// SPDX-License-Identifier: BSD-2-Clause
// Starts the compiler or the emulator on a student's code, in the best sandbox that this host has.
import { spawn, spawnSync, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { causeOf, KitError, ReportedError } from '../errors.ts';
import { kit } from '../kit.ts';
import { withScratch } from '../scratch.ts';
import { WAYS, type View, type WayName } from './ways.ts';

export interface Limits {
  /** These three hold for each process. */
  cpuSeconds: number;
  memory: number;
  fileSize: number;
  mayFork: boolean;
}

export interface Sandbox {
  /** Its programs' working folder, and the only one that they may write. */
  folder: string;
  spawn(command: string[], limits: Limits, options: SpawnOptions): ChildProcess;
}

async function openWith(way: WayName, scratch: string, view: View): Promise<Sandbox> {
  const folder = join(await fs.mkdtemp(join(scratch, 'sandbox-')), 'work');
  await fs.mkdir(folder);
  const [program = '', ...start] = await WAYS[way](folder, view);
  return {
    folder,
    spawn(command, { cpuSeconds, memory, fileSize, mayFork }, options) {
      const limits = [
        `--cpu-seconds=${cpuSeconds}`,
        `--memory=${memory}`,
        `--file-size=${fileSize}`,
      ];
      const args = [...start, ...limits, ...(mayFork ? ['--may-fork'] : []), ...command];
      // Of our own environment, only what finds bwrap goes in.
      const env = { PATH: process.env.PATH, ...options.env };
      return spawn(program, args, { ...options, env, cwd: folder, detached: true });
    },
  };
}

/** Returns why that way does not work here, if it does not. */
function obstacleTo(way: WayName): Promise<string | undefined> {
  const limits = { cpuSeconds: 5, memory: 2 ** 30, fileSize: 0, mayFork: false };
  return withScratch(async (scratch) => {
    try {
      const sandbox = await openWith(way, scratch, { shown: { qemu: kit().qemu } });
      const probe = sandbox.spawn(['./qemu', '--version'], limits, {});
      const stderr = probe.stderr as Readable;
      const [complaint] = await Promise.all([text(stderr), once(probe, 'close')]);
      return probe.exitCode === 0 ? undefined : complaint.trim() || 'it failed';
    } catch (error) {
      if (error instanceof ReportedError) throw error;
      return causeOf(error);
    }
  });
}

/** Its author may run their code with no sandbox, and so may the commands that this one starts. */
export function takeAsOwnWork(): void {
  process.env.DESC_OWN_WORK = 'yes';
}

async function choose(): Promise<WayName> {
  const wanted = process.env.DESC_SANDBOX;
  if (wanted && !Object.hasOwn(WAYS, wanted))
    throw new KitError(`DESC_SANDBOX must be one of ${Object.keys(WAYS).join(', ')}.`);
  const obstacles: string[] = [];
  for (const way of (wanted ? [wanted] : ['bubblewrap', 'landlock', 'user']) as WayName[]) {
    const obstacle = await obstacleTo(way);
    if (obstacle === undefined) return way;
    obstacles.push(`  ${way}: ${obstacle}`);
  }
  if (process.env.DESC_OWN_WORK && !wanted) return 'none';
  throw new KitError(
    [
      "this host has no sandbox for students' code, and so nothing is graded.",
      ...obstacles,
      'To grade your own work alone, set DESC_SANDBOX=none.',
    ].join('\n'),
  );
}

let chosen: Promise<WayName> | undefined;

export const sandboxInUse = (): Promise<WayName> => (chosen ??= choose());

export async function requireSandbox(): Promise<void> {
  if ((await sandboxInUse()) === 'none')
    throw new KitError("other people's work is not graded without a sandbox.");
}

/** The start of a command line for a program of the user's own, which may write only those folders. */
export function writingOnly(folders: string[]): string[] {
  if (process.env.DESC_SANDBOX === 'none') return [];
  const options = ['--may-fork', '--read=/', ...folders.map((folder) => `--write=${folder}`)];
  if (spawnSync(kit().confine, [...options, '/bin/true']).status !== 0)
    throw new KitError(
      "this host has no Landlock, to keep the guest from the host's files. If you trust the guest, set DESC_SANDBOX=none.",
    );
  return [kit().confine, ...options];
}

export const openSandbox = async (scratch: string, view: View): Promise<Sandbox> =>
  openWith(await sandboxInUse(), scratch, view);
