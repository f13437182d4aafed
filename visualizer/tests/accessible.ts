// SPDX-License-Identifier: BSD-2-Clause
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** By axe-core, in both themes. */
export async function isAccessible(of: Page): Promise<void> {
  await of.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await of.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await of.evaluate<axe.AxeResults>('axe.run()');
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    ).toEqual([]);
  }
}
