// SPDX-License-Identifier: BSD-2-Clause
// The second half: all that the machine spends on the student's program, if its report is right.
import {
  fail,
  pass,
  printed,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { BUDGETS, jobOf, TUNED, type Job } from '../view/jobs.ts';
import { ledgerOf, lengthOf, REASONS, shown, totalOf, type Reason } from '../view/ledger.ts';
import { checksumOf, readsOf, reportFor } from './reads.ts';
import { FIXED_ADDRESSES, recordOf } from './record.ts';

const MOST_TRAPS = { calls: 40, memory: 100 };

type Ledger = ReturnType<typeof ledgerOf>;
type Tier = (ledger: Ledger, job: Job, plain?: Job) => Verdict;

/** The enclave goes first, so that nothing of the student's has seen the reads before it. */
export const scriptFor = (reads: string[], copies = 1): string =>
  [
    FIXED_ADDRESSES,
    `cat >/tmp/copy <<END\n${reads.join('\n')}\nEND`,
    `cat${' /tmp/copy'.repeat(copies)} >/tmp/reads`,
    'mkfifo /tmp/to-clerk /tmp/from-clerk',
    'desc-run /lab/clerk </tmp/to-clerk >/tmp/from-clerk &',
    'exec 3>/tmp/to-clerk 4</tmp/from-clerk',
    'mark() { echo >&3; read -r _ <&4; }',
    'mark; desc-run /tmp/distinct /tmp/reads >/tmp/report 3>&- 4<&-; mark',
    'head -n 100 /tmp/report; rm /tmp/report',
    'mark; /tmp/distinct /tmp/reads >/tmp/report 3>&- 4<&-; mark',
  ].join('\n');

const fewTraps =
  (what: string, most: number, reasons: Reason[]): Tier =>
  (ledger, job) => {
    const entries = reasons.map((reason) => ledger[reason]);
    const traps = entries.reduce((sum, entry) => sum + entry.traps, 0);
    const first = Math.min(...entries.map((entry) => entry.first ?? job.to.seq));
    return traps <= most
      ? pass(`The report is right, after ${traps} ${what} (note, seq ${job.to.seq}).`)
      : fail(`at most ${most} ${what}.`, `there were ${shown(traps)}, from seq ${first} on.`);
  };

const within =
  (most: number): Tier =>
  (ledger, job, plain) => {
    const bill = [
      `${shown(lengthOf(job))} instructions (note, seq ${job.to.seq}):`,
      ...Object.entries(ledger).map(
        ([reason, { split }]) =>
          `${shown(totalOf(split)).padStart(12)} for ${REASONS[reason as Reason]}`,
      ),
      ...(plain ? [`As a plain process it took ${shown(lengthOf(plain))}.`] : []),
    ].join('\n');
    return lengthOf(job) <= most
      ? pass(`The report is right, after ${bill}`)
      : fail(`the job takes at most ${shown(most)} instructions.`, `it took ${bill}`);
  };

/** Printed text only explains the failure. The clerk's checksum decided it. */
function wrongReport(evidence: Evidence, report: string, job: Job): Verdict {
  const [wanted, got] = [report.split('\n'), evidence.output.split('\n')];
  const at = wanted.findIndex((line, index) => line !== got[index]);
  const detail =
    at < 0
      ? 'What the guest printed is not what the clerk read.'
      : `Line ${at + 1} should be "${wanted[at]}", and was ${JSON.stringify(got[at]?.slice(0, 80) ?? '')}.`;
  return fail(
    'the same report as the starting program gives.',
    `the clerk read another (note, seq ${job.to.seq}). ${detail}`,
  );
}

export function tuning(draw: Draw): Scenario[] {
  const reads = readsOf(draw);
  const report = reportFor(reads);
  const judge = (tier: Tier) => (evidence: Evidence) => {
    const { notes, eventAt } = recordOf(evidence);
    const job = jobOf(notes, 'enclave');
    if (!job) return fail('the clerk sees the job end.', `it did not. ${printed(evidence)}`);
    if (job.checksum !== checksumOf(report)) return wrongReport(evidence, report, job);
    const ledger = ledgerOf(job, eventAt, TUNED);
    // It could wake the clerk by itself, and so leave its exit off the bill.
    if (ledger.life.traps === 0)
      return fail(
        'your program exits before the clerk reads its report.',
        `it had made no exit call by then (note, seq ${job.to.seq}).`,
      );
    return tier(ledger, job, jobOf(notes, 'plain'));
  };
  const judges = {
    calls: judge(fewTraps('system calls other than for memory', MOST_TRAPS.calls, ['calls'])),
    memory: judge(
      fewTraps('memory calls and page faults', MOST_TRAPS.memory, ['memory', 'faults']),
    ),
    budget: judge(within(BUDGETS.budget)),
    lean: judge(within(BUDGETS.lean)),
  };
  return [{ name: 'tuning', script: scriptFor(reads), judges }];
}
