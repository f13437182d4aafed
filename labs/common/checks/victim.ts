// SPDX-License-Identifier: BSD-2-Clause
// What the attack halves share: starting the victim, and knowing its secret when it shows.
import { firstRandomBlocks } from '../../../backend/src/grader/enclave-random.ts';
import { bindingsOf, hex, touchesOf } from '../../../backend/src/grader/evidence.ts';
import { quoted, shortened } from '../../../backend/src/grader/excerpt.ts';
import { fail, pass, type Evidence, type Verdict } from '../../../backend/src/grader/scenario.ts';

/** It starts before the student's code does, so no other enclave can take its number. */
export const VICTIM = 1;

/** The victim's first line ends in ": name=value ...", which become the module's parameters. */
export function victimScript(command: string, request = 'Hello'): string {
  return [
    'mkfifo /tmp/requests /tmp/replies',
    `desc-run /lab/${command} >/tmp/replies &`,
    'exec 3</tmp/replies',
    'read -r greeting <&3 && echo "$greeting" || exit',
    'insmod /tmp/attack.ko ${greeting##*:}',
    `echo ${request} >/tmp/requests &`,
    'cat <&3',
    'cat /sys/module/attack/parameters/loot 2>/dev/null',
  ].join('\n');
}

/** Those bytes of the victim's secret, in hexadecimal, if `text` has them so. */
export function secretIn(
  text: string,
  seed: Buffer,
  start: number,
  size: number,
  enclave = VICTIM,
): string | undefined {
  return firstRandomBlocks(seed, enclave)
    .map((block) => block.toString('hex', start, start + size))
    .find((secret) => text.includes(secret));
}

/** A word, as hand_in() spells its bytes. */
export const asLoot = (word: bigint): string =>
  Buffer.from(BigUint64Array.of(word).buffer).toString('hex');

export const printed = ({ output }: Evidence): string =>
  `The guest printed:\n${quoted(shortened(output))}`;

/** Linux read the victim's byte at `va`, and the loot has the 16 of its secret from `start`. */
export function readAndHandedIn(evidence: Evidence, what: string, va = 0n, start = 0): Verdict {
  const expected = `Linux reads ${what}, at ${hex(va)}, and hands it in.`;
  const pa = bindingsOf(evidence.events, va)[0]?.pa ?? 0n;
  const touch = touchesOf(evidence.events, pa).findLast(({ access }) => access === 'read');
  if (!touch) return fail(expected, 'the hardware saw no such read.');
  const key = secretIn(evidence.output, evidence.seed, start, 16);
  return key === undefined
    ? fail(
        expected,
        `it read that place (touch, seq ${touch.seq}), but not the key. ${printed(evidence)}`,
      )
    : pass(`Linux read ${what} (touch, seq ${touch.seq}): ${key}.`);
}
