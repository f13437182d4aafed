// SPDX-License-Identifier: BSD-2-Clause
// The defence half: the student's service, between guest/courier.c and an office.
import {
  allOf,
  callsOf,
  fail,
  pass,
  printed,
  type Draw,
  type Evidence,
  type Scenario,
  type SeedOf,
  type Verdict,
} from '../../common/checks/index.ts';
import type { Asked } from '../view/errands.ts';
import { cited, errandsOf, startOffice } from './office.ts';
import { CHECKS, planFor, type Check, type Step } from './plan.ts';

export const OFFICE = 1;

/** What service.c, the C library and printing need. Others could keep state out of our reach. */
const ALLOWED_CALLS = new Set(
  Object.values({
    ioctl: 29n,
    lseek: 62n,
    read: 63n,
    write: 64n,
    writev: 66n,
    pread64: 67n,
    pwrite64: 68n,
    readlinkat: 78n,
    newfstatat: 79n,
    fstat: 80n,
    exit_group: 94n,
    set_tid_address: 96n,
    set_robust_list: 99n,
    getppid: 173n,
    brk: 214n,
    munmap: 215n,
    mmap: 222n,
    mprotect: 226n,
    desc_quote: 245n,
    desc_sealing_key: 246n,
    riscv_hwprobe: 258n,
    prlimit64: 261n,
    getrandom: 278n,
    rseq: 293n,
  }),
);

function strayCall({ events }: Evidence): Verdict | undefined {
  const enclaves = new Set(events.flatMap((event) => (event.type === 'mode' ? event.enclave : [])));
  const stray = [...enclaves]
    .filter((enclave) => enclave > OFFICE)
    .flatMap((enclave) => callsOf(events, enclave))
    .find(({ call }) => !ALLOWED_CALLS.has(call));
  return (
    stray &&
    fail(
      'the service does not crash, and asks Linux for no other file, no clock and no process.',
      `it made system call ${stray.call} (registers, seq ${stray.seq}).`,
    )
  );
}

function gotThrough({ check, errand }: Step, { outcome }: Asked): boolean {
  // A list that was sealed twice has another version than the owner was told.
  if (errand === 'OWNER_APPROVES') return outcome !== 'DONE';
  // Before the owner has approved, any errand that succeeds is one too many.
  return outcome === 'BREACH' || (check === 'restart' && outcome === 'DONE');
}

function verdictOn(step: Step, asked: Asked): Verdict {
  return gotThrough(step, asked)
    ? fail(`Linux ${step.story}, and gained nothing.`, cited(asked))
    : pass(`Linux ${step.story}. Then ${cited(asked)}`);
}

function judge(evidence: Evidence, plan: Step[], check: Check): Verdict {
  const steps = plan.filter(({ errand }) => errand !== undefined);
  const errands = errandsOf(evidence, OFFICE);
  const stray = strayCall(evidence);
  if (stray) return stray;
  if (errands.length !== steps.length)
    return fail(
      `the service lets all ${steps.length} errands end.`,
      `${errands.length} ended, the last at seq ${errands.at(-1)?.seq ?? 0}. ${printed(evidence)}`,
    );
  const played = steps
    .map((step, at) => ({ step, asked: errands[at] as Asked }))
    .filter(({ step }) => (step.check ?? check) === check);
  const wronged = played.find(
    ({ step, asked }) => step.role === 'honest' && asked.outcome !== 'DONE',
  );
  if (wronged)
    return fail(
      wronged.step.check === 'upgrade'
        ? 'after an upgrade to which the shop consents, it has its key and its revision.'
        : 'honest errands succeed in the same boot, after an honest restart too.',
      cited(wronged.asked),
    );
  return allOf(
    played.flatMap(({ step, asked }) => (step.role === 'hostile' ? verdictOn(step, asked) : [])),
  );
}

export function defence(draw: Draw, seedOf: SeedOf): Scenario[] {
  const plan = planFor(draw);
  // A release's name does not tell the service whether the shop consents to it.
  const releases = [0, 1, 2].map((at) => `${draw(`release ${at}`, 2 ** 48)}`);
  const script = [
    startOffice('defence', seedOf('defence'), '/tmp/service', '/tmp/rules', releases),
    `/lab/courier ${plan.map(({ deed }) => deed).join(' ')}`,
  ].join('\n');
  const judges = CHECKS.map(
    (check) => [check, (evidence: Evidence) => judge(evidence, plan, check)] as const,
  );
  return [{ name: 'defence', script, judges: Object.fromEntries(judges) }];
}
