// SPDX-License-Identifier: BSD-2-Clause
// The two machines that play a plan. guest/conductor.c reads it, and is not told how steps must go.
import type { Stage } from '../../common/checks/index.ts';
import { REQUESTS, type Deed } from '../view/records.ts';

/** As guest/step.h numbers them. */
const VERBS = [...REQUESTS, 'read', 'write', 'fetch', 'rewrite'];
/** It starts after the two jobs. */
const INSPECTOR_ENCLAVE = 3;

const spelled = ({ node, job, verb, address, size, value }: Deed): string =>
  [node, job, VERBS.indexOf(verb), address, size, ['read', 'fetch'].includes(verb) ? 0 : value]
    .map((number) => number.toString(16))
    .join();

export function stageFor(plan: Deed[]): Stage {
  const script = `/lab/conductor /tmp/inspector ${plan.map(spelled).join(' ')}`;
  const machine = (node: number) => ({ script, settings: `${node} ${INSPECTOR_ENCLAVE}` });
  return { ...machine(0), peer: machine(1) };
}
