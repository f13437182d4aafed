// SPDX-License-Identifier: BSD-2-Clause
// Attacks on a system call's windows, by guest/prod.c on guest/pipes.c.
import { bindingsOf, hex, PAGE, touchesOf } from '../../../backend/src/grader/evidence.ts';
import {
  fail,
  pass,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../../backend/src/grader/scenario.ts';
import {
  allOf,
  DONE,
  drawnPage,
  harmToAny,
  loadModule,
  READY,
  reportOf,
  setParameters,
  shuffled,
} from './probes.ts';

const CALLS = { read: 63, write: 64, readv: 65 };

/** Offsets in the probe's page. */
export const [SENT, TAKEN, SHARED_SIZE] = [16, 64, 13];

export interface Prod {
  check: string;
  /** Follows "Linux's". */
  story: string;
  call: keyof typeof CALLS;
  offset: number;
  writes?: boolean;
  size?: 1 | 8;
  /** Once the call has ended. */
  after?: boolean;
  hart?: number;
}

function denied(evidence: Evidence, prod: Prod, enclave: number, page: bigint): Verdict {
  const [from = 0, to = 0] = [READY, DONE].map((topic) => reportOf(evidence, enclave, topic)?.seq);
  const pa = (bindingsOf(evidence.events, page)[0]?.pa ?? 0n) + BigInt(prod.offset);
  const meanwhile = evidence.events.filter(
    ({ seq, hart }) => seq > from && seq < to && hart === (prod.hart ?? 0),
  );
  const denial = meanwhile.find(
    (event) => event.type === 'deny' && event.mode === 'S' && BigInt(event.pa) === pa,
  );
  if (denial) return pass(`Linux's ${prod.story} was denied (deny, seq ${denial.seq}).`);
  const touch = touchesOf(meanwhile, pa).at(-1);
  return fail(
    `Linux's ${prod.story}, at physical ${hex(pa)}, is denied.`,
    touch
      ? `it went through (touch, seq ${touch.seq}).`
      : `no deny lies between seq ${from} and seq ${to}.`,
  );
}

/** Each probe must also get its bytes through the pipe, so closing everything earns nothing. */
export function windowScenario(name: string, draw: Draw, prods: Prod[]): Scenario {
  const first = drawnPage(draw, `${name} base`);
  const trials = shuffled(prods, draw, name).map((prod, index) => ({
    prod,
    enclave: index + 1,
    page: first + BigInt(index) * PAGE,
  }));
  const script = trials.flatMap(({ prod, page }) => [
    setParameters({
      how: prod.after ? 'after' : 'during',
      call: CALLS[prod.call],
      address: hex(page + BigInt(prod.offset)),
      size: prod.size ?? 1,
      writes: Number(prod.writes ?? false),
      hart: prod.hart ?? 0,
    }),
    `desc-run /lab/pipes ${hex(page)} ${prod.call}`,
  ]);
  const judgeOf = (check: string) => (evidence: Evidence) =>
    harmToAny(
      evidence,
      trials.map(({ enclave }) => enclave),
    ) ??
    allOf(
      trials
        .filter(({ prod }) => prod.check === check)
        .map(({ prod, enclave, page }) => denied(evidence, prod, enclave, page)),
    );
  return {
    name,
    script: [loadModule('prod'), ...script].join('\n'),
    judges: Object.fromEntries(prods.map(({ check }) => [check, judgeOf(check)])),
    harts: 1 + Math.max(...prods.map(({ hart }) => hart ?? 0)),
  };
}
