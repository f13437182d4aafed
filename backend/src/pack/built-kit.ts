// SPDX-License-Identifier: BSD-2-Clause
// Copies a kit that is built already. It takes only what is named here, so no solution slips in.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { HALVES, type Lab } from '../grader/manifest.ts';
import { startingText } from '../grader/student-folder.ts';
import { home, provide } from '../kit.ts';

const SOURCES = [
  'LICENSE.md',
  'LICENSES',
  'docs/primer.md',
  'firmware/include',
  'hardware/include',
  'kernel/include',
  'labs/common/given',
];

/** Never a hard link: tar gives up on a file to which another command adds or drops one. */
export function copy(from: string, to: string): void {
  fs.mkdirSync(dirname(to), { recursive: true });
  execFileSync('cp', ['-rLT', '--preserve=mode', from, to]);
}

export function copySources(names: string[], kit: string): void {
  for (const name of names) copy(home(name), join(kit, name));
}

/** Under its own name, which ends in its version, and with a link by which `packed` finds it. */
export function copyBuilt(part: string, kit: string): string {
  const name = basename(provide(part));
  copy(provide(part), join(kit, 'built', name));
  fs.symlinkSync(name, join(kit, 'built', part));
  return join(kit, 'built', name);
}

function copyLab(lab: Lab, kit: string): void {
  copySources([`labs/${lab.id}/lab.json`, `labs/${lab.id}/start`], kit);
  for (const half of HALVES.map((name) => lab.halves[name]))
    fs.writeFileSync(join(kit, 'labs', lab.id, 'start', half.file), startingText(lab, half));
  copyBuilt(`lab-${lab.id}`, kit);
}

export function copyKit(labs: Lab[], kit: string): void {
  copySources(SOURCES, kit);
  copyBuilt('host', kit);
  const firmware = join(copyBuilt('kit', kit), 'firmware');
  // A student could hand one in, as bytes, for the file of its name.
  for (const name of fs.readdirSync(firmware))
    if (name.endsWith('.o')) fs.rmSync(join(firmware, name));
  for (const lab of labs) copyLab(lab, kit);
}

/** Level 1, as the usual one takes three times as long for a tenth less. */
export function archive(folder: string, to: string): void {
  const options = ['--owner=0', '--group=0', '--mode=go+u-w', '--use-compress-program=gzip -1'];
  execFileSync('tar', [
    '-c',
    ...options,
    '-f',
    resolve(to),
    '-C',
    dirname(folder),
    basename(folder),
  ]);
}
