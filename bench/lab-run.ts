// SPDX-License-Identifier: BSD-2-Clause
// Plays a boot of a lab, for its bench.ts.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bootsOf } from '../backend/src/grader/built-lab.ts';
import { compile } from '../backend/src/grader/compile.ts';
import { findLab, HALVES, type HalfName } from '../backend/src/grader/manifest.ts';
import { play } from '../backend/src/grader/play.ts';
import type { Evidence, Stage } from '../backend/src/grader/scenario.ts';
import { secretsFor } from '../backend/src/grader/secrets.ts';
import { solutionText, startingText } from '../backend/src/grader/student-folder.ts';
import { scratch } from './command.ts';

interface Wanted {
  /** By default the solution. */
  source?: 'start' | ((solution: string) => string);
  /** What differs from the check's own boot. */
  stage?: Partial<Stage>;
}

/** Of the boot that decides `check`, with the same secrets on every host. */
export async function evidenceFor(
  id: string,
  check: string,
  { source, stage }: Wanted = {},
): Promise<Evidence> {
  const lab = findLab(id);
  const name = HALVES.find((each) =>
    lab.halves[each].checks.some((own) => own.id === check),
  ) as HalfName;
  const [half, folder] = [lab.halves[name], scratch()];
  const solution = solutionText(lab, half);
  writeFileSync(
    join(folder, half.file),
    source === 'start' ? startingText(lab, half) : (source?.(solution) ?? solution),
  );
  const build = await compile(lab, half, folder, folder);
  if ('problem' in build) throw new Error(build.problem);
  const secrets = secretsFor(half, { lab: id, student: 'bench', nonce: '' }, '', Buffer.alloc(0));
  const boot = (await bootsOf(lab, name, secrets)).find(({ judges }) => check in judges);
  const played = boot && (await play(build, { ...boot, ...stage }, secrets));
  if (played?.evidence === undefined) throw new Error(played?.verdicts.get(check)?.feedback);
  return played.evidence;
}
