// SPDX-License-Identifier: BSD-2-Clause
// Starts the user's own gem5 on hardware/gem5, from a checkpoint of the boot that it makes once.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { KitError } from '../errors.ts';
import { cache, kit } from '../kit.ts';
import { lock } from '../lock.ts';
import { writingOnly } from '../sandbox/sandbox.ts';
import { withScratch } from '../scratch.ts';
import { COMMAND_LINE, FD, halfOf, imagesOf } from './board.ts';
import { endOfLog, withConsole } from './diagnosis.ts';
import { HARTS, hasDisk, SEED_SIZE, type MachineSpec } from './spec.ts';

/** One hart takes about a minute, and each further one half that. */
const BOOT_MINUTES = 60;

/** Each takes about 5 MB. Those that were used longest ago go. */
const CHECKPOINTS_KEPT = 16;

/** Each hart's file of requests is a link to one of these descriptors, which run.py opens. */
const FIRST_REQUEST_FD = 64;

const isFile = (path: string): boolean =>
  fs.statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

export function findGem5(): string | undefined {
  const name = process.env.GEM5 || 'gem5';
  const folders = name.includes('/') ? ['.'] : (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => resolve(folder, name)).find(isFile);
}

export function requireGem5(): string {
  const found = findGem5();
  if (found !== undefined) return found;
  throw new KitError(
    `--machine gem5 needs gem5 24 with RISC-V, and ${process.env.GEM5 ? `$GEM5, ${process.env.GEM5}, is no program` : 'none is on the path'}. ` +
      "The gem5 project's image ghcr.io/gem5/devcontainer has one, and gem5.org says how to build it. Then set GEM5 to its path.",
  );
}

/** gem5's pseudo-instructions let a guest write any file, so it is kept to folders of its own. */
function start(
  spec: MachineSpec,
  more: string[],
  options: SpawnOptions,
  ...writable: string[]
): ChildProcess {
  const harts = spec.harts ?? HARTS.usual;
  const folder = fs.mkdtempSync(join(tmpdir(), 'desc-gem5-'));
  for (let hart = 0; hart < harts; hart++)
    fs.symlinkSync(`/proc/self/fd/${FIRST_REQUEST_FD + hart}`, join(folder, String(hart)));
  const { firmware, kernel, rootfs } = imagesOf(spec);
  const own = { folder, firmware, kernel, rootfs, 'command-line': COMMAND_LINE };
  const numbers = {
    harts,
    half: halfOf(spec),
    parent: process.pid,
    'request-fd': FIRST_REQUEST_FD,
  };
  const [program = '', ...args] = [
    [...writingOnly([folder, ...writable]), requireGem5()],
    ['--quiet', '--listener-mode=off', `--outdir=${folder}`],
    ['--dump-config=', '--json-config=', '--dot-config=', join(kit().gem5Board, 'run.py')],
    Object.entries({ ...own, ...numbers }).map(([name, value]) => `--${name}=${value}`),
    more,
  ].flat();
  const env = { ...process.env, ...options.env, PYTHONDONTWRITEBYTECODE: '1' };
  return spawn(program, args, { ...options, env }).on('close', () =>
    fs.rmSync(folder, { recursive: true, force: true }),
  );
}

async function saveCheckpoint(spec: MachineSpec, to: string): Promise<void> {
  console.error(
    'desc: Booting gem5 for a checkpoint. That takes a minute or more, and later runs skip it.',
  );
  const zeros = '00'.repeat(SEED_SIZE);
  const options: SpawnOptions = {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { DESC_SEED: zeros, DESC_DEVICE_KEY: zeros },
    timeout: BOOT_MINUTES * 60_000,
  };
  fs.mkdirSync(to);
  const gem5 = start(spec, ['--save', `--checkpoint=${to}`], options, to);
  const [shown, log] = await Promise.all([
    text(gem5.stdout as Readable),
    text(gem5.stderr as Readable),
    once(gem5, 'close'),
  ]);
  if (gem5.exitCode !== 0 || !fs.existsSync(join(to, 'm5.cpt')))
    throw new KitError(withConsole(`gem5 did not boot: ${endOfLog(log)}\n`, shown));
}

function forgetOldCheckpoints(all: string): void {
  const newestFirst = fs
    .readdirSync(all)
    .filter((name) => /^[0-9a-f]{16}$/.test(name))
    .map((name) => join(all, name))
    .sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const old of newestFirst.slice(CHECKPOINTS_KEPT))
    for (const path of [old, `${old}.lock`]) fs.rmSync(path, { recursive: true, force: true });
}

async function checkpointFor(spec: MachineSpec): Promise<string> {
  const files = [requireGem5(), ...Object.values(imagesOf(spec))];
  const inputs = [
    files.map((file) => [fs.realpathSync(file), fs.statSync(file).mtimeMs]),
    [fs.realpathSync(join(kit().gem5Board, 'boot.elf')), spec.harts ?? HARTS.usual, halfOf(spec)],
  ];
  const name = createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 16);
  const [all, kept] = [cache('checkpoints'), cache('checkpoints', name)];
  fs.mkdirSync(all, { recursive: true });
  // Commands that need the same checkpoint wait for one boot.
  const release = await lock(`${kept}.lock`, BOOT_MINUTES * 60);
  try {
    if (!fs.existsSync(kept))
      await withScratch(async (scratch) => {
        await saveCheckpoint(spec, join(scratch, name));
        fs.renameSync(join(scratch, name), kept);
      }, all);
  } finally {
    release?.();
  }
  fs.utimesSync(kept, new Date(), new Date());
  forgetOldCheckpoints(all);
  return kept;
}

export async function startGem5(spec: MachineSpec, options: SpawnOptions): Promise<ChildProcess> {
  const { cpu = spec.deterministic ? 'in-order' : 'fast', board, encryptMemory } = spec;
  const more = [
    [`--checkpoint=${await checkpointFor(spec)}`, `--link-fd=${FD.stdin}`, `--cpu=${cpu}`],
    board === undefined ? [] : [`--board=${board}`],
    encryptMemory ? ['--encrypt-memory'] : [],
    spec.deterministic ? ['--deterministic'] : [],
    spec.trace ? [`--trace-fd=${FD.trace}`] : [],
    hasDisk(spec) ? [`--disk-fd=${FD.disk}`] : [],
  ];
  return start(spec, more.flat(), options);
}
