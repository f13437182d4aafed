// SPDX-License-Identifier: BSD-2-Clause
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.{ts,tsx}'],
    // No test is a timed one. This only ends a hang, on the slowest of hosts.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // One more than CI has cores, as many tests wait for a timer or a server.
    maxWorkers: 3,
    minWorkers: 1,
    setupFiles: ['tests/support/set-up.ts'],
  },
});
