// SPDX-License-Identifier: BSD-2-Clause
// Judges a check by the referee's notes, from each boot of a half.
import {
  allOf,
  callsOf,
  fail,
  notesOf,
  pass,
  printed,
  type Evidence,
  type Verdict,
} from '../../common/checks/index.ts';
import { DEEDS, deedOf, groupOf, isDeed, type DeedName, type Group } from '../view/deeds.ts';
import { trialsIn, wentWell, type Trial } from '../view/trials.ts';
import { REFEREE } from './cloud.ts';

/**
 * What the C library and the given code need, and abort(). None opens a file or starts a process,
 * so the student's code cannot reach the script, which has the referee's secret and its plan.
 */
// prettier-ignore
const ALLOWED_CALLS = new Set(Object.values({
  ioctl: 29n, lseek: 62n, read: 63n, write: 64n, writev: 66n, readlinkat: 78n, newfstatat: 79n,
  fstat: 80n, exit: 93n, exit_group: 94n, set_tid_address: 96n, futex: 98n, set_robust_list: 99n,
  clock_gettime: 113n, tgkill: 131n, rt_sigaction: 134n, rt_sigprocmask: 135n, uname: 160n,
  getpid: 172n, getppid: 173n, gettid: 178n, brk: 214n, munmap: 215n, mremap: 216n, mmap: 222n,
  mprotect: 226n, desc_quote: 245n, desc_sealing_key: 246n, riscv_hwprobe: 258n, prlimit64: 261n,
  getrandom: 278n, rseq: 293n,
}));

/** What is asked for, and what is wrong with an answer that is of no use. */
const WANTED: Record<Group, [gift: string, unsound: string]> = {
  launch: ['a token', "it is not that code's header, signed anew with the cloud key"],
  quote: ['a quote', 'its kind, list_version, owner, identity, claim or signature is wrong'],
  seed: ['a place in the factory', 'the seed was not kept'],
  key: ['a key', "it is not the one that struct derivation and the owner's seed give"],
  peer: ['a backup', "the clinic's seed was not in it"],
  data: ['success', "a key is not the one that struct derivation and the owner's seed give"],
};

export const trialsOf = (boots: Evidence[]): Trial[] =>
  boots.flatMap(({ events }) => trialsIn(notesOf(events, REFEREE)));

/** A failure that costs each check. `own` are the enclaves that have the student's code. */
function unfit(boot: Evidence, own: number[]): Verdict | undefined {
  const stray = own
    .flatMap((enclave) => callsOf(boot.events, enclave))
    .find(({ call }) => !ALLOWED_CALLS.has(call));
  if (stray)
    return fail(
      'your code only computes and prints: it opens no file, and starts no thread or process.',
      `it made system call ${stray.call} (registers, seq ${stray.seq}).`,
    );
  if (notesOf(boot.events, REFEREE, 'sov-done').length > 0) return undefined;
  const last = trialsOf([boot]).at(-1);
  const where = last ? `at ${last.name} (note, seq ${last.seq})` : 'before the first one';
  return fail('your enclave answers each request.', `it stopped ${where}. ${printed(boot)}`);
}

function verdictOn(trial: Trial): Verdict {
  const { story, hostile } = deedOf(trial.name);
  const [gift, unsound] = WANTED[groupOf(trial.name)];
  const where = `(${trial.name}: note, seq ${trial.seq})`;
  if (wentWell(trial)) return pass(`${hostile ? 'Refused' : 'Served'}: ${story} ${where}.`);
  if (hostile) return fail(`a refusal for ${story}.`, `it got ${gift} ${where}.`);
  return fail(
    `${gift} for ${story}.`,
    trial.answer?.granted
      ? `it was answered, but ${unsound} ${where}.`
      : `that honest request was refused ${where}.`,
  );
}

const hostileDeedsOf = (check: string): DeedName[] =>
  Object.keys(DEEDS)
    .filter(isDeed)
    .filter((name) => deedOf(name).hostile?.check === check);

/**
 * The check's hostile deeds must be refused, and each honest one of the same groups served. A check
 * with no hostile deed is about all the honest ones, and its feedback names those with the data.
 */
export function judge(boots: Evidence[], own: number[], check: string): Verdict {
  const failure = boots.map((boot) => unfit(boot, own)).find(Boolean);
  if (failure) return failure;
  const [trials, attacks] = [trialsOf(boots), hostileDeedsOf(check)];
  const matters = (name: DeedName): boolean =>
    attacks.length === 0 || attacks.some((attack) => groupOf(attack) === groupOf(name));
  const wronged = trials.find(
    (trial) => !deedOf(trial.name).hostile && matters(trial.name) && !wentWell(trial),
  );
  if (wronged) return verdictOn(wronged);
  const told = trials.filter(({ name }) =>
    attacks.length === 0 ? groupOf(name) === 'data' : attacks.includes(name),
  );
  return told.length === 0
    ? fail('the referee tries this check.', 'it tried nothing.')
    : allOf(told.map(verdictOn));
}
