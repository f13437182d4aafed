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
import { withScratch } from '../scratch.ts';
import { COMMAND_LINE, FD, halfOf, imagesOf } from './board.ts';
import { endOfLog, withConsole } from './diagnosis.ts';
import { HARTS, hasDisk, SEED_SIZE, type MachineSpec } from './spec.ts';

/** One hart takes about a minute, and each further one half that. */
const BOOT_MINUTES = 60;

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

/** Its files for requests lie in a folder that goes when it does. */
function start(spec: MachineSpec, more: string[], options: SpawnOptions): ChildProcess {
  const folder = fs.mkdtempSync(join(tmpdir(), 'desc-gem5-'));
  const { firmware, kernel, rootfs } = imagesOf(spec);
  const own = { folder, firmware, kernel, rootfs, 'command-line': COMMAND_LINE };
  const numbers = { harts: spec.harts ?? HARTS.usual, half: halfOf(spec), parent: process.pid };
  const args = [
    ['--quiet', '--listener-mode=off', `--outdir=${folder}`],
    ['--dump-config=', '--json-config=', '--dot-config=', join(kit().gem5Board, 'run.py')],
    Object.entries({ ...own, ...numbers }).map(([name, value]) => `--${name}=${value}`),
    more,
  ].flat();
  const env = { ...process.env, ...options.env, PYTHONDONTWRITEBYTECODE: '1' };
  return spawn(requireGem5(), args, { ...options, env }).on('close', () =>
    fs.rmSync(folder, { recursive: true, force: true }),
  );
}

async function saveCheckpoint(spec: MachineSpec, to: string): Promise<void> {
  console.error(
    'desc: Booting gem5 for a checkpoint. That takes a minute or more, and later runs skip it.',
  );
  const zeros = '00'.repeat(SEED_SIZE);
  const gem5 = start(spec, ['--save', `--checkpoint=${to}`], {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { DESC_SEED: zeros, DESC_DEVICE_KEY: zeros },
    timeout: BOOT_MINUTES * 60_000,
  });
  const [shown, log] = await Promise.all([
    text(gem5.stdout as Readable),
    text(gem5.stderr as Readable),
    once(gem5, 'close'),
  ]);
  if (gem5.exitCode !== 0 || !fs.existsSync(join(to, 'm5.cpt')))
    throw new KitError(withConsole(`gem5 did not boot: ${endOfLog(log)}\n`, shown));
}

async function checkpointFor(spec: MachineSpec): Promise<string> {
  const files = [requireGem5(), ...Object.values(imagesOf(spec))];
  const inputs = [
    files.map((file) => [fs.realpathSync(file), fs.statSync(file).mtimeMs]),
    [fs.realpathSync(join(kit().gem5Board, 'boot.elf')), spec.harts ?? HARTS.usual, halfOf(spec)],
  ];
  const name = createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 16);
  const [all, kept] = [cache('checkpoints'), cache('checkpoints', name)];
  if (fs.existsSync(kept)) return kept;
  fs.mkdirSync(all, { recursive: true });
  await withScratch(async (scratch) => {
    await saveCheckpoint(spec, join(scratch, name));
    // Another command may have been quicker.
    if (!fs.existsSync(kept)) fs.renameSync(join(scratch, name), kept);
  }, all);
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
