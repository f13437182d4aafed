// SPDX-License-Identifier: BSD-2-Clause
// The second half's input, and the report that it should give.
import type { Draw } from '../../common/checks/index.ts';

/** As in start/distinct.c. */
const [K, LONGEST] = [10, 200];

const GENOME = 2000;
const STRETCH = 100;

/** The same for every seed, so that the work is too. Some are too short to have a word. */
const LENGTHS = [LONGEST, 1, K - 1, K, ...Array.from({ length: 56 }, (_, at) => 120 + at)];

/** Every other stretch repeats a short motif, so a read has some words more than once. */
function genomeOf(draw: Draw): string {
  return Array.from({ length: GENOME / STRETCH }, (_, stretch) => {
    const period = stretch % 2 === 0 ? STRETCH : 2 + draw(`period ${stretch}`, 30);
    const motif = Array.from({ length: period }, (_, at) =>
      'ACGT'.charAt(draw(`base ${stretch} ${at}`, 4)),
    );
    return ''.padEnd(STRETCH, motif.join(''));
  }).join('');
}

/** They cover the genome four times over, so words that one read leaves behind spoil another. */
export function readsOf(draw: Draw): string[] {
  const genome = genomeOf(draw);
  const reads = LENGTHS.map((length, at) => {
    const start = draw(`start ${at}`, GENOME - length);
    return genome.slice(start, start + length);
  });
  // Its word is 0, which a hash table may take for a free slot.
  return [...reads, 'A'.repeat(3 * K)];
}

function distinctWords(read: string): number {
  const length = Math.max(0, read.length - K + 1);
  return new Set(Array.from({ length }, (_, at) => read.slice(at, at + K))).size;
}

export const reportFor = (reads: string[]): string =>
  reads.map((read, at) => `${at + 1} ${distinctWords(read)}\n`).join('');

/** FNV-1a, as in guest/clerk.c. Only who has the right report can match its sum. */
export const checksumOf = (text: string): bigint =>
  Buffer.from(text).reduce(
    (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n),
    0xcbf29ce484222325n,
  );
