// SPDX-License-Identifier: BSD-2-Clause
// The words in which episodes are written: who does what, and how that must go.
import type { Deed, Verb } from '../view/records.ts';

export interface Step extends Deed {
  /** Tidying up has none, as it matters only after a failure. */
  must?: 'work' | 'fail';
  /** Follows "as", for a step that must fail. */
  because?: string;
}

/** A read that must work must also get `value`. */
export function actor(node: number, job: number) {
  const step = (verb: Verb, address: bigint, value = 0n, size = 0n): Step => ({
    node,
    job,
    verb,
    address,
    size,
    value,
    must: 'work',
  });
  return {
    node,
    create: (base: bigint, size: bigint, rights: bigint) => step('create', base, rights, size),
    share: (base: bigint, other: number) => step('share', base, BigInt(other)),
    unshare: (base: bigint, other: number) => step('unshare', base, BigInt(other)),
    protect: (base: bigint, rights: bigint) => step('protect', base, rights),
    free: (base: bigint) => step('free', base),
    read: (address: bigint, word = 0n) => step('read', address, word),
    write: (address: bigint, word: bigint) => step('write', address, word),
    fetch: (address: bigint, word = 0n) => step('fetch', address, word),
    rewrite: (base: bigint) => step('rewrite', base),
  };
}

export type Actor = ReturnType<typeof actor>;

export const refused = (because: string, ...steps: Step[]): Step[] =>
  steps.map((step) => ({ ...step, must: 'fail', because }));

export const tidying = (step: Step): Step => ({ ...step, must: undefined });

export const isAccess = ({ verb }: Deed): boolean => ['read', 'write', 'fetch'].includes(verb);
