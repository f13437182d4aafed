// SPDX-License-Identifier: BSD-2-Clause
// Builds a student's file with the kit's own Makefiles, in the sandbox.
import * as fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import { KitError } from '../errors.ts';
import { kit } from '../kit.ts';
import { builtLab } from './built-lab.ts';
import { quoted } from './excerpt.ts';
import type { Half, Lab } from './manifest.ts';
import { runSandboxed, WORK } from './sandbox.ts';
import { givenHeaders, startingText } from './student-folder.ts';
import { readSubmission, type Problem } from './submission.ts';

/** What a half's machine runs. */
export interface Build {
  half: Half;
  work: string;
  firmware: string;
  /** A module or a program, for the guest's /tmp. */
  payload?: string;
  /** The text of an `answers` half. */
  answers?: string;
  /** The file in `work` that has the student's line numbers. */
  elf: string;
  warnings: string;
}

const givenFolders = (lab: Lab): Record<string, string> => ({
  '/given': join(lab.folder, 'start'),
  '/include': givenHeaders(),
});

async function makeProgram(lab: Lab, half: Half, work: string) {
  const name = basename(half.file, '.c');
  const options = ['-std=gnu11', '-O2', '-g', '-Wall', '-static', '-I/given', '-I/include'];
  const sources = half.main === undefined ? [half.file] : [`/given/${half.main}`, half.file];
  const command = ['riscv64-linux-gnu-gcc', ...options, '-o', name, ...sources];
  return {
    ...(await runSandboxed({ work, shown: givenFolders(lab) }, command)),
    made: { firmware: builtLab(lab).weakenedFirmware, payload: join(work, name), elf: name },
  };
}

async function makeModule(lab: Lab, half: Half, work: string) {
  const name = basename(half.file, '.c');
  await fs.writeFile(
    join(work, 'Kbuild'),
    `obj-m := ${name}.o\nccflags-y := -g -I/given -I/include\n`,
  );
  const shown = { '/linux': kit().kernelHeaders, ...givenFolders(lab) };
  const settings = ['ARCH=riscv', 'CROSS_COMPILE=riscv64-linux-gnu-', `M=${WORK}`];
  return {
    ...(await runSandboxed({ work, shown }, [
      'make',
      '-s',
      '-C',
      '/linux',
      ...settings,
      'modules',
    ])),
    made: {
      firmware: builtLab(lab).weakenedFirmware,
      payload: join(work, `${name}.ko`),
      elf: `${name}.ko`,
    },
  };
}

async function makeFirmware(lab: Lab, _half: Half, work: string) {
  const shown = { '/kit': builtLab(lab).firmwareKit, '/libraries': kit().firmwareLibraries };
  const settings = [`OUT=${WORK}`, 'LIBRARIES=/libraries', 'BASE=/kit/base'];
  return {
    ...(await runSandboxed({ work, shown }, ['make', '-s', '-C', '/kit/firmware', ...settings])),
    made: { firmware: join(work, 'firmware.bin'), elf: 'firmware.elf' },
  };
}

async function readAnswers(_lab: Lab, half: Half, work: string) {
  const answers = await fs.readFile(join(work, half.file), 'utf8');
  return { succeeded: true, output: '', made: { firmware: kit().firmware, elf: '', answers } };
}

const MAKERS = {
  module: makeModule,
  program: makeProgram,
  firmware: makeFirmware,
  answers: readAnswers,
};

/** The compiler's words, with files named as they are in the student's folder. */
function inStudentsTerms(output: string): string {
  return output
    .replace(/^make(\[\d+\])?: .*\n/gm, '')
    .replace(new RegExp(`(?<![\\w.])(${WORK}|/given|/kit/firmware)/`, 'g'), '')
    .trim();
}

async function make(lab: Lab, half: Half, source: Buffer | string, scratch: string) {
  const work = await fs.mkdtemp(join(scratch, 'build-'));
  await fs.writeFile(join(work, half.file), source);
  const { succeeded, output, made } = await MAKERS[half.kind](lab, half, work);
  return { succeeded, output, build: { ...made, half, work, warnings: inStudentsTerms(output) } };
}

export async function compile(
  lab: Lab,
  half: Half,
  folder: string,
  scratch: string,
): Promise<Build | Problem> {
  const submission = readSubmission(folder, half.file);
  if ('problem' in submission) return submission;
  const { succeeded, build } = await make(lab, half, submission.source, scratch);
  if (succeeded) return build;

  // A missing tool or a full disk fails in the same way. The starting file tells them apart.
  const control = await make(lab, half, startingText(lab, half), scratch);
  if (!control.succeeded)
    throw new KitError(
      `cannot compile even the starting ${half.file}. Run ./desc doctor.\n${quoted(control.output)}`,
    );
  return { problem: `${half.file} did not compile:\n${quoted(build.warnings)}` };
}
