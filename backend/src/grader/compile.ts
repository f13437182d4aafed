// SPDX-License-Identifier: BSD-2-Clause
// Builds a student's file in the sandbox, by the recipe of its kind in labs/common/recipes.
import * as fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import { KitError } from '../errors.ts';
import { kit } from '../kit.ts';
import { openSandbox, type Sandbox } from '../sandbox/sandbox.ts';
import { builtLab } from './built-lab.ts';
import { quoted } from './excerpt.ts';
import type { Half, Lab } from './manifest.ts';
import { startingText } from './student-folder.ts';
import { readSubmission, type Problem } from './submission.ts';
import { runTool } from './tool.ts';

/** What each recipe makes. It has the student's line numbers. */
export const ELF = 'built.elf';

/** What a half's machine runs. */
export interface Build {
  half: Half;
  firmware: string;
  /** A module or a program, and its name in the guest's /tmp. */
  payload?: { path: string; name: string };
  /** The text of an `answers` half. */
  answers?: string;
  /** Where it was compiled. */
  sandbox?: Sandbox;
  warnings: string;
}

function productOf(lab: Lab, { kind, file }: Half, folder: string) {
  if (kind === 'firmware') return { firmware: join(folder, 'firmware.bin') };
  const name = basename(file, '.c') + (kind === 'module' ? '.ko' : '');
  return { firmware: builtLab(lab).weakenedFirmware, payload: { path: join(folder, ELF), name } };
}

async function make(lab: Lab, half: Half, source: Buffer | string, scratch: string) {
  const shown = {
    lab: builtLab(lab).shown,
    ...(half.kind === 'module' && { linux: kit().kernelHeaders }),
    ...(half.kind === 'firmware' && { libraries: kit().firmwareLibraries }),
  };
  const sandbox = await openSandbox(scratch, { shown, compilers: true });
  await fs.writeFile(join(sandbox.folder, half.file), source);
  await fs.chmod(join(sandbox.folder, half.file), 0o644);
  const { succeeded, output } = await runTool(sandbox, `. lab/recipes/${half.kind}`, [
    half.file,
    half.main ?? '',
  ]);
  // Files are named as they are in the student's folder.
  const warnings = output.replace(/(?<![\w./])(\.|lab\/given|lab\/firmware)\//g, '').trim();
  return { succeeded, build: { ...productOf(lab, half, sandbox.folder), half, sandbox, warnings } };
}

export async function compile(
  lab: Lab,
  half: Half,
  folder: string,
  scratch: string,
): Promise<Build | Problem> {
  const submission = readSubmission(folder, half.file);
  if ('problem' in submission) return submission;
  if (half.kind === 'answers')
    return { half, firmware: kit().firmware, answers: submission.source.toString(), warnings: '' };
  const own = () => make(lab, half, submission.source, scratch);
  let { succeeded, build } = await own();
  if (succeeded) return build;

  // A missing tool or a full disk fails in the same way. The starting file tells them apart.
  const control = await make(lab, half, startingText(lab, half), scratch);
  if (!control.succeeded)
    throw new KitError(
      `cannot compile even the starting ${half.file}. Run ./desc doctor.\n${quoted(control.build.warnings)}`,
    );
  // The disk may have had room again just in time for that.
  if (build.warnings.includes('No space left')) ({ succeeded, build } = await own());
  return succeeded
    ? build
    : { problem: `${half.file} did not compile:\n${quoted(build.warnings)}` };
}
