// SPDX-License-Identifier: BSD-2-Clause
// Proves a lab's grader: each file whose worth is known must get just that.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { causeOf } from '../errors.ts';
import { builtLab } from '../grader/built-lab.ts';
import { quoted } from '../grader/excerpt.ts';
import { gradeFolder } from '../grader/grade.ts';
import { HALVES, isHidden, type HalfName, type Lab } from '../grader/manifest.ts';
import { answersFor } from '../grader/practice.ts';
import { checksAsText } from '../grader/results.ts';
import { newNonce } from '../grader/secrets.ts';
import { ANONYMOUS, solutionText, startingText } from '../grader/student-folder.ts';
import { withScratch } from '../scratch.ts';
import { knownAnswers, type KnownAnswer } from './known-answers.ts';

export interface Proof {
  claim: string;
  /** Why it does not hold. */
  flaw?: string;
}

const WRONG_ANSWERS = 3;

async function flawOf(
  lab: Lab,
  answer: KnownAnswer,
  solution: string,
): Promise<string | undefined> {
  const { half, loses, says } = answer;
  const grade = await withScratch((folder) => {
    writeFileSync(join(folder, lab.halves[half].file), answer.source(solution));
    return gradeFolder(lab, folder, ANONYMOUS, newNonce(), 'nowhere');
  });
  const checks = grade.checks.filter((check) => check.half === half);
  // The lab's own list knows nothing of private checks, unless it loses all or none.
  const known = checks.filter((check) => loses === 'all' || loses.length === 0 || !isHidden(check));
  const wrong = known.filter(
    ({ id, passed }) => passed === (loses === 'all' || loses.includes(id)),
  );
  const unknown =
    loses === 'all' ? undefined : loses.find((id) => !checks.some((check) => check.id === id));
  const feedback = checks.map((check) => check.feedback).join('\n');
  const flaw =
    (grade.unbuilt.includes(half) && 'It did not compile') ||
    (unknown !== undefined && `There is no check ${unknown}`) ||
    (wrong.length > 0 && `The verdict is wrong on ${wrong.map(({ id }) => id).join(', ')}`) ||
    (says !== undefined && !new RegExp(says).test(feedback) && `No feedback matches ${says}`);
  return flaw ? quoted(`${flaw} (nonce ${grade.nonce}):\n${checksAsText(checks)}`) : undefined;
}

function enoughAnswers(answers: KnownAnswer[], half: HalfName): Proof {
  const wrong = answers.filter(({ loses }) => loses.length > 0).length;
  return {
    claim: `${half}: answers/ has another right answer, and ${WRONG_ANSWERS} wrong ones`,
    flaw:
      wrong < WRONG_ANSWERS || wrong === answers.length
        ? quoted(`It has ${answers.length - wrong} and ${wrong}.`)
        : undefined,
  };
}

function claimOf({ half, name, loses }: KnownAnswer): string {
  const lost = loses === 'all' ? 'scores 0' : `loses ${loses.join(', ')}`;
  return `${half}: ${name} ${loses.length === 0 ? 'scores full marks' : lost}`;
}

export async function* proofsOf(lab: Lab): AsyncGenerator<Proof> {
  const known = knownAnswers(lab);
  builtLab(lab);
  const answers = await answersFor(lab, ANONYMOUS);
  const limit = pLimit(availableParallelism());
  const proofs = HALVES.flatMap((half): (Proof | Promise<Proof>)[] => {
    const own = known.filter((answer) => answer.half === half);
    const solution = solutionText(lab, lab.halves[half], answers);
    const start = startingText(lab, lab.halves[half]);
    const all: KnownAnswer[] = [
      { half, name: 'the starting file', loses: 'all', source: () => start },
      { half, name: 'the solution', loses: [], source: () => solution },
      ...own,
    ];
    const graded = all.map((answer) =>
      limit(async () => ({
        claim: claimOf(answer),
        flaw: await flawOf(lab, answer, solution).catch((error: unknown) => quoted(causeOf(error))),
      })),
    );
    return [enoughAnswers(own, half), ...graded];
  });
  for (const proof of proofs) yield await proof;
}
