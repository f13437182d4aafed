// SPDX-License-Identifier: BSD-2-Clause
// The fabric's records in words, which are the same in the picture and in feedback.
import { ANY_JOB, EXECUTE, INSPECTOR, LINUX, READ, WRITE } from './records.ts';
import type { Deed, FabricRecord } from './records.ts';

export const hex = (value: bigint): string => `0x${value.toString(16)}`;

const NAMES = new Map([
  [LINUX, 'Linux'],
  [INSPECTOR, 'inspector'],
  [ANY_JOB, 'any'],
]);

export const nameOf = (job: number): string => NAMES.get(job) ?? `job ${job}`;

export const lettersOf = (permissions: bigint): string =>
  [READ, WRITE, EXECUTE].map((bit, at) => (permissions & bit ? 'rwx'[at] : '-')).join('');

export function actionOf({ verb, address, size, value, slot }: Deed & { slot?: number }): string {
  const at = hex(address);
  switch (verb) {
    case 'create':
      return `create ${at} +${hex(size)} ${lettersOf(value)}`;
    case 'share':
    case 'unshare':
      return `${verb} ${at}, node ${value}`;
    case 'protect':
      return `protect ${at} ${lettersOf(value)}`;
    case 'rewrite':
      return slot === undefined ? `rewrite the entry of ${at}` : `rewrite slot ${slot}`;
    default:
      return size > 8n ? `zero ${at} +${hex(size)}` : `${verb} ${at}`;
  }
}

export function verdictOf({ allowed, reason, slot, entry }: FabricRecord): string {
  if (allowed === undefined) return 'no answer yet';
  if (!allowed) return reason === undefined ? 'refused' : `refused: ${reason}`;
  if (slot === undefined) return 'granted';
  return entry ? 'allowed' : `slot\u00a0${slot}\u00a0allows`;
}
