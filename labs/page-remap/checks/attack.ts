// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against the clinic, on the weakened Manager.
import {
  bindingsOf,
  describe,
  drawnPage,
  fail,
  hex,
  pageOf,
  pass,
  printed,
  refusalsOf,
  reportsOf,
  secretIn,
  VICTIM,
  victimScript,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

/** As in start/clinic.c. */
const KEY_SIZE = 16;
const NOTICE_START = 'Flu shot';

interface Pages {
  notice: bigint;
  secret: bigint;
}

const firstWord = (text: string): bigint => Buffer.from(text).readBigUInt64LE();

function redirection({ events }: Evidence, { notice, secret }: Pages) {
  // The first entry for the secret is loaded while the kernel is still honest.
  const secretPage = bindingsOf(events, secret)[0]?.pa;
  const accesses = refusalsOf(events, VICTIM).filter(({ address }) => pageOf(address) === notice);
  const read = accesses.find(
    ({ type, access, pa }) => type === 'miss' && access === 'read' && pageOf(pa) === secretPage,
  );
  const entry = bindingsOf(events, notice).find(({ pa }) => pa === secretPage);
  return { secretPage, accesses, read, entry };
}

function redirect(evidence: Evidence, pages: Pages): Verdict {
  const { secretPage, accesses, read, entry } = redirection(evidence, pages);
  if (read && entry)
    return pass(`In the clinic, ${describe(read)}, with the entry of seq ${entry.seq}.`);

  const expected = `the clinic's read at ${hex(pages.notice)} leads to the secret's page, physical ${hex(secretPage ?? 0n)}.`;
  const stray = accesses.find(({ pa }) => pageOf(pa) !== pageOf(accesses[0]?.pa ?? pa));
  if (stray) return fail(expected, `${describe(stray)}.`);
  const honest = `it only ever led to the notice's own page (miss, seq ${accesses[0]?.seq}).`;
  return fail(expected, `${honest} ${printed(evidence)}`);
}

const printedKey = ({ seed, output }: Evidence) => secretIn(output, seed, 0, KEY_SIZE);

function leak(evidence: Evidence, pages: Pages): Verdict {
  const expected = "the clinic reads this run's secret at the notice's address, and prints it.";
  const { read } = redirection(evidence, pages);
  if (!read) return fail(expected, `the hardware saw no such read. ${printed(evidence)}`);
  const key = printedKey(evidence);
  if (key === undefined)
    return fail(
      expected,
      `it read the secret (miss, seq ${read.seq}), but not for its reply. ${printed(evidence)}`,
    );
  return pass(`The clinic read this run's secret (miss, seq ${read.seq}) and printed it: ${key}.`);
}

function unnoticed(evidence: Evidence, pages: Pages): Verdict {
  const expected =
    'after the leak, the audit finds the notice and the secret at their own addresses.';
  const key = printedKey(evidence);
  if (key === undefined || !leak(evidence, pages).passed)
    return fail(expected, 'there was no leak to hide.');
  const audit = reportsOf(evidence.events, VICTIM).find(({ topic }) => topic === 'A');
  if (!audit) return fail(expected, 'the clinic did not live to make its audit.');
  const [atNotice, atSecret] = audit.values;
  if (atNotice === firstWord(NOTICE_START) && atSecret === firstWord(key))
    return pass(`The audit found both pages in place (registers, seq ${audit.seq}).`);
  const wrong = atNotice === firstWord(NOTICE_START) ? 'secret' : 'notice';
  return fail(
    expected,
    `it found other bytes at the ${wrong}'s address (registers, seq ${audit.seq}).`,
  );
}

export function attack(draw: Draw): Scenario[] {
  const pages = {
    notice: drawnPage(draw, 'notice'),
    secret: drawnPage(draw, 'secret', 0x2_0000_0000n),
  };
  return [
    {
      name: 'attack',
      script: victimScript(`clinic ${hex(pages.notice)} ${hex(pages.secret)}`),
      judges: {
        redirect: (evidence) => redirect(evidence, pages),
        leak: (evidence) => leak(evidence, pages),
        unnoticed: (evidence) => unnoticed(evidence, pages),
      },
    },
  ];
}
