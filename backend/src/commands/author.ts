// SPDX-License-Identifier: BSD-2-Clause
// The commands of whoever writes a lab.
import { Command } from 'commander';
import { proofsOf } from '../author/prove.ts';
import { scaffoldLab } from '../author/scaffold.ts';
import { findLab } from '../grader/manifest.ts';
import { withPrivate } from '../grader/private.ts';
import { requireSources } from '../kit.ts';
import { exitOnInterruption } from '../scratch.ts';
import { privateOption } from './grade.ts';

export const scaffold = new Command('new')
  .description('make labs/ID: a whole lab that works, for you to change piece by piece')
  .argument('<id>', 'lower-case letters, digits and hyphens')
  .option('--title <text>', 'by default, from the id')
  .option('--from <lab>', 'the lab to model it on', 'iago')
  .action((id: string, { title, from }: { title?: string; from: string }) => {
    requireSources('labs to copy');
    const folder = scaffoldLab(id, findLab(from), title);
    console.error(`desc: Made ${folder}. After each change, run ./desc lab prove ${id}.`);
  });

export const prove = new Command('prove')
  .summary("prove a lab's grader")
  .description(
    "Grades a lab's starting files, solution and known answers, and exits 1 unless each scores as it should.",
  )
  .argument('<lab>', 'an id from lab list')
  .addOption(privateOption())
  .action(async (id: string, options: { private?: string }) => {
    requireSources('solutions');
    exitOnInterruption();
    let [held, failed] = [0, 0];
    for await (const { claim, flaw } of proofsOf(withPrivate(findLab(id), options.private))) {
      console.log(flaw === undefined ? `ok    ${claim}` : `FAIL  ${claim}\n${flaw}`);
      if (flaw === undefined) held++;
      else failed++;
    }
    console.log(`${held} held, ${failed} did not`);
    if (failed > 0) process.exitCode = 1;
  });
