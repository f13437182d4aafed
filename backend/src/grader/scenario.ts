// SPDX-License-Identifier: BSD-2-Clause
// What a lab's checks give the grader, and what they get from it.
import type { EventOf, HARDWARE_EVENTS } from '../../../trace/src/schema.ts';
import type { HalfName } from './manifest.ts';

export type HardwareEvent = EventOf<keyof typeof HARDWARE_EVENTS>;

/** A number below `limit` that the guest cannot predict. In one run, a label has one number. */
export type Draw = (label: string, limit: number) => number;

/** The Manager's entropy in the boot of that name. */
export type SeedOf = (scenario: string) => Buffer;

/** What a boot left behind. The Manager's events are not here: a student's firmware writes them. */
export interface Evidence {
  events: HardwareEvent[];
  /** Anyone in the guest can print anything, so only a secret in it proves something. */
  output: string;
  /** Likewise the serial console, where the kernel and the firmware print. */
  console: string;
  /** The student's text, in an `answers` half. */
  answers?: string;
  /** The Manager's entropy in this boot. */
  seed: Buffer;
  /** The second machine's. Its events are in no trace. */
  peer?: Evidence;
}

export interface Verdict {
  passed: boolean;
  feedback: string;
}

/** One boot of a machine. */
export interface Stage {
  /** For the guest's root shell. The lab's programs are in /lab, the student's in /tmp. */
  script: string;
  /** For a firmware half: the machine resets when `script` ends, and then runs this. */
  afterReset?: string;
  /** By default one, so that a page table or an ePMP entry has one reader. */
  harts?: number;
  /** What toss() of labs/common/guest/coin.h gives, in turn. */
  coins?: boolean[];
  /** Boots with the same one are of the same machine. By default it follows from the seed. */
  deviceKey?: Buffer;
  /** For the lab's own device. */
  settings?: string;
  /** A second machine that runs beside it, and whose device shares memory with this one's. */
  peer?: Omit<Stage, 'peer'>;
}

/** A boot and its checks. If it crashes or hangs, each of them fails. */
export interface Scenario extends Stage {
  name: string;
  /** Plays boots that come first, and returns what takes the place of `script`. One trace has them all. */
  before?: (play: (stage: Stage) => Promise<Evidence>) => Promise<string>;
  /** By the id of the check. */
  judges: Record<string, (evidence: Evidence) => Verdict>;
}

/** What a lab's checks/index.ts exports. */
export interface Scenarios extends Record<HalfName, (draw: Draw, seedOf: SeedOf) => Scenario[]> {
  /** The solution of an `answers` half, which is the student's own. */
  answers?: (draw: Draw) => string;
}

export const pass = (feedback: string): Verdict => ({ passed: true, feedback });

export const fail = (expected: string, happened: string): Verdict => ({
  passed: false,
  feedback: `Expected: ${expected}\nHappened: ${happened}`,
});
