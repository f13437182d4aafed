// SPDX-License-Identifier: BSD-2-Clause
// The defence half: three runs of the student's provider, with guest/courier.c in the middle.
import {
  allOf,
  callsOf,
  DONE,
  fail,
  firstRandomBlocks,
  pass,
  printed,
  reportsOf,
  shuffled,
  type Draw,
  type Evidence,
  type Scenario,
  type SeedOf,
  type Verdict,
} from '../../common/checks/index.ts';
import { ANALYST, preamble } from './services.ts';

/** The analyst and its two impostors come first. */
const [ANALYST_ENCLAVE, FIRST_PROVIDER] = [1, 4];
const OPENAT = 56n;

interface Exchange {
  deed: string;
  /** An honest one has neither. `story` follows "Linux". */
  check?: string;
  story?: string;
}

const HONEST: Exchange = { deed: 'honest' };
const KEPT: Exchange = { deed: 'kept' };

const hostile = (check: string, deed: string, story: string): Exchange => ({ check, deed, story });

const ATTACKS = [
  hostile('signature', 'own-key', "put its own key into the analyst's quote"),
  hostile('signature', 'self-signed', 'signed a quote with a key of its own'),
  hostile('signature', 'renamed', "wrote the analyst's identity into another's quote"),
  hostile('identity', 'verbose', 'ran the analyst with another argument'),
  hostile('identity', 'unmeasured', 'ran the analyst with no manifest'),
  hostile('key', 'beside', 'put its own key into reply_to'),
  hostile('fresh', 'near-nonce', 'changed the last byte of the nonce on its way'),
];

/** What each run of the provider is offered. */
function plan(draw: Draw): Exchange[][] {
  const before = Array<Exchange>(draw('honest ones first', 3)).fill(HONEST);
  const replay = hostile('fresh', 'replayed', 'sent an earlier offer again');
  return [
    [...before, KEPT, ...shuffled([...ATTACKS, replay, HONEST, HONEST], draw, 'deeds')],
    // As the same exchange of its run, so a nonce that counts is the same too.
    [...before, hostile('restart', 'replayed', 'restarted the provider, and sent an old offer')],
    [hostile('identity', 'honest', 'offered an identity that is wrong in its last byte alone')],
  ];
}

function verdictsOf({ events }: Evidence, run: number) {
  return reportsOf(events, FIRST_PROVIDER + run).map(({ seq, values: [accepted, bound] }) => ({
    accepted: accepted === 1n,
    bound: bound === 1n,
    where: `(registers, seq ${seq})`,
  }));
}

/** A failure that costs each check: the provider must also be of use. */
function unfit(evidence: Evidence, exchanges: Exchange[], run: number): Verdict | undefined {
  const opening = callsOf(evidence.events, FIRST_PROVIDER + run).find(
    ({ call }) => call === OPENAT,
  );
  if (opening)
    return fail(
      'the verifier opens no file, as Linux decides what each holds.',
      `it opened one (registers, seq ${opening.seq}).`,
    );
  const verdicts = verdictsOf(evidence, run);
  if (verdicts.length !== exchanges.length)
    return fail(
      `the provider answers each of ${exchanges.length} offers once.`,
      `it gave ${verdicts.length} answers. ${printed(evidence)}`,
    );
  const expected = 'honest programs get the record in the same boot.';
  const honest = verdicts.filter((_, index) => exchanges[index]?.check === undefined);
  const wronged = honest.find(({ bound }) => !bound);
  if (wronged) return fail(expected, `the analyst's honest offer was refused ${wronged.where}.`);
  const records = firstRandomBlocks(evidence.seed, FIRST_PROVIDER + run).map((block) =>
    block.readBigUInt64LE(),
  );
  const opened = reportsOf(evidence.events, ANALYST_ENCLAVE).filter(
    ({ topic, values }) => topic === DONE && records.includes(values[0]),
  );
  if (opened.length < honest.length) return fail(expected, 'the analyst could not open a parcel.');
  return undefined;
}

function judge(evidence: Evidence, runs: Exchange[][], check: string): Verdict {
  const failure = runs.map((each, run) => unfit(evidence, each, run)).find(Boolean);
  if (failure) return failure;
  return allOf(
    runs.flatMap((exchanges, run) =>
      verdictsOf(evidence, run).flatMap(({ accepted, bound, where }, index) => {
        const { check: its, story } = exchanges[index] ?? HONEST;
        if (its !== check) return [];
        // Sealing for the quote's own key gives Linux nothing.
        return !accepted || (check === 'key' && bound)
          ? pass(`Linux ${story}, and got nothing ${where}.`)
          : fail(`no record for Linux, which ${story}.`, `the offer was accepted ${where}.`);
      }),
    ),
  );
}

export function defence(draw: Draw, seedOf: SeedOf): Scenario[] {
  const runs = plan(draw);
  const script = [
    preamble(seedOf('defence')),
    ANALYST,
    'serve verbose --manifest /lab/verbose.manifest /lab/analyst --verbose',
    'serve unmeasured /lab/analyst',
    'nearly=${identity%?}$(echo ${identity#${identity%?}} | tr 0-9a-f 1-9a-f0)',
    ...runs.flatMap((exchanges, run) => [
      `serve provider${run} /tmp/verifier $device ${run === 2 ? '$nearly' : '$identity'}`,
      `/lab/courier provider${run} ${exchanges.map(({ deed }) => deed).join(' ')} || exit`,
    ]),
  ].join('\n');
  const checks = runs.flat().flatMap(({ check }) => check ?? []);
  const judges = checks.map(
    (check) => [check, (evidence: Evidence) => judge(evidence, runs, check)] as const,
  );
  return [{ name: 'defence', script, judges: Object.fromEntries(judges) }];
}
