// SPDX-License-Identifier: BSD-2-Clause
// The instructor's key, and the secrets of one run that come from it.
import { createHmac, randomBytes } from 'node:crypto';
import { storedKey, userData } from '../user-data.ts';
import type { Half } from './manifest.ts';
import { studentNamedIn } from './questions.ts';
import type { Draw, SeedOf } from './scenario.ts';

/** With the key, these decide all that is random in a run. */
export interface RunIdentity {
  lab: string;
  student: string;
  nonce: string;
}

export interface Secrets {
  seed: SeedOf;
  draw: Draw;
}

export const newNonce = (): string => randomBytes(8).toString('hex');

export const instructorKey = (): Buffer => storedKey(userData('instructor.key'));

/** All that a grader needs of the key for one run. It gives away no other run's secrets. */
export const runKeyOf = ({ lab, student, nonce }: RunIdentity, key = instructorKey()): Buffer =>
  createHmac('sha256', key)
    .update(JSON.stringify([lab, student, nonce]))
    .digest();

export function secretsOf(key: Buffer, { lab, student, nonce }: RunIdentity): Secrets {
  const derive = (purpose: string, label: string): Buffer =>
    createHmac('sha256', key)
      .update(JSON.stringify([lab, student, nonce, purpose, label]))
      .digest();
  // A student's firmware can read the seed, so the draws do not come from it.
  return {
    seed: (scenario) => derive('seed', scenario),
    draw: (label, limit) => Number(derive('draw', label).readBigUInt64LE() % BigInt(limit)),
  };
}

/** Questions are about a run that the student has seen, perhaps under another key than ours. */
export function secretsFor(
  half: Half,
  identity: RunIdentity,
  answers = '',
  runKey?: Buffer,
): Secrets {
  if (half.kind !== 'answers') return secretsOf(runKey ?? runKeyOf(identity), identity);
  const student = studentNamedIn(answers) ?? identity.student;
  return secretsOf(Buffer.alloc(0), { ...identity, student, nonce: '' });
}
