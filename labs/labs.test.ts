// SPDX-License-Identifier: BSD-2-Clause
// Each lab proves its own grader.
import { expect, test } from 'vitest';
import { listLabs } from '../backend/src/grader/manifest.ts';
import { desc } from '../tests/support/desc.ts';
import '../tests/support/lab.ts';

test.each(listLabs())('$id', { timeout: 900_000 }, async ({ id }) => {
  const { status, stdout, stderr } = await desc(['lab', 'prove', id]);
  expect(stdout, stdout + stderr).toMatch(/^\d\d held, 0 did not$/m);
  expect(status).toBe(0);
});
