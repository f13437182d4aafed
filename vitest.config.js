// SPDX-License-Identifier: BSD-2-Clause
import { defineConfig } from 'vitest/config';
import { PATIENTLY } from './tests/support/patience.ts';

export default defineConfig({
  test: {
    include: ['**/*.test.{ts,tsx}'],
    // No test is a timed one. This only ends a hang, on the slowest of hosts.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: PATIENTLY },
    maxWorkers: 2,
    // With fewer, a file waits for a busy worker while a core is idle.
    minWorkers: 2,
    maxConcurrency: 2,
    setupFiles: ['tests/support/set-up.ts'],
  },
});
