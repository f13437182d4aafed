// SPDX-License-Identifier: BSD-2-Clause
// Each lab proves its own grader.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { HALVES, listLabs, pointsOf } from '../backend/src/grader/manifest.ts';
import { withStub } from '../backend/src/grader/stubs.ts';
import { feedbackOf, folderWith, graded, started, testsOf } from '../tests/support/lab.ts';

const answer = z.strictObject({
  loses: z.literal('all').or(z.array(z.string())),
  says: z.string().optional(),
});
const answers = z.record(z.enum(HALVES), z.record(z.string(), answer));

/** A submission is one file, so the headers that answers share are pasted in. */
function sourceOf(folder: string, file: string): string {
  return readFileSync(join(folder, file), 'utf8').replace(/^#include "(.*)"$/gm, (line, header) =>
    existsSync(join(folder, header)) ? sourceOf(folder, header) : line,
  );
}

describe.each(listLabs())('$id', (lab) => {
  let solution: Promise<string> | undefined;
  const solved = () => (solution ??= started(lab.id, '--solution'));
  const folder = join(lab.folder, 'answers');
  const known = answers.parse(JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8')));

  test('the starting files compile, run and score 0', async () => {
    const results = await graded(lab.id, await started(lab.id));
    expect(results.score).toBe(0);
    expect(results.tests.filter((each) => each.extra_data.trace === undefined)).toEqual([]);
  });

  test('the solution scores full marks', async () => {
    const results = await graded(lab.id, await solved());
    expect(results.tests.filter((each) => each.score !== each.max_score)).toEqual([]);
    expect(results.score).toBe(pointsOf(lab));
  });

  test('each known answer is listed', () => {
    const listed = HALVES.flatMap((half) => Object.keys(known[half]));
    expect(
      readdirSync(folder)
        .filter((name) => /\.(c|stub)$/.test(name))
        .sort(),
    ).toEqual(listed.sort());
  });

  describe.each(HALVES)('%s', (half) => {
    const { file, checks } = lab.halves[half];

    test('has another right answer, and three wrong ones', () => {
      const losses = Object.values(known[half]).map(({ loses }) => loses.length);
      expect(losses).toContain(0);
      expect(losses.filter((count) => count > 0).length).toBeGreaterThanOrEqual(3);
    });

    test.each(Object.entries(known[half]))('%s', async (name, { loses, says }) => {
      const source = name.endsWith('.stub')
        ? withStub(
            readFileSync(join(await solved(), file), 'utf8'),
            readFileSync(join(folder, name), 'utf8'),
          )
        : sourceOf(folder, name);
      const results = await graded(lab.id, folderWith({ [file]: source }));
      const feedback = feedbackOf(results, half);
      const lost = testsOf(results, half).filter(({ score }) => score === 0);
      expect(feedback).not.toContain('did not compile');
      expect(
        lost.map((each) => each.extra_data.check),
        feedback,
      ).toEqual(loses === 'all' ? checks.map(({ id }) => id) : loses);
      if (says !== undefined) expect(feedback).toMatch(new RegExp(says));
    });
  });
});
