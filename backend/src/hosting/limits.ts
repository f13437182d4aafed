// SPDX-License-Identifier: BSD-2-Clause
// What one person may use of a class's server. docs/hosting.md states these.
import { MIB } from '../machine/spec.ts';

export const LIMITS = {
  /** In ten seconds. Typing in the editor makes about 20. */
  requests: 100,
  tabs: 8,
  /** Of each lab. */
  submissionsADay: 100,
  /** Of all their submissions. One has about 15 KB of files, and 700 KB of traces. */
  submittedBytes: 64 * MIB,
  traceBytes: 512 * MIB,
  /** About 75,000 events. */
  historyBytes: 16 * MIB,
  /** These two are for one boot. */
  output: 64 * MIB,
  cpuSeconds: 1800,
  rosterBytes: 32 * MIB,
};

/** What a machine takes of the host beyond the guest's own memory. */
export const MACHINE_OVERHEAD = 48 * MIB;

/** With less of the host's memory free, no further machine starts. */
export const SPARE_MEMORY = 1024 * MIB;
