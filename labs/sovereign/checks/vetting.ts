// SPDX-License-Identifier: BSD-2-Clause
// Part 1: one boot, with the student's launch enclave and quote enclave.
import type { Draw, Evidence, Scenario, SeedOf } from '../../common/checks/index.ts';
import { preamble, referee, SERVICES, type Machine } from './cloud.ts';
import { judge } from './judge.ts';
import { vettingPlan } from './plans.ts';

const CHECKS = ['launch', 'forged', 'swapped', 'revoked', 'lists'];
const STUDENTS_ENCLAVES = [1, 2];

export function vetting(draw: Draw, seedOf: SeedOf): Scenario[] {
  const secret = seedOf('the cloud of part 1');
  const machine: Machine = { name: 'A', deviceKey: seedOf('the device of part 1') };
  const script = [
    ...preamble(secret),
    'serve launch /tmp/vetting launch $provider',
    'serve quote /tmp/vetting quote $provider',
    ...SERVICES,
    referee('try-vetting', secret, machine, vettingPlan(draw)),
  ].join('\n');
  const judges = CHECKS.map(
    (check) => [check, (boot: Evidence) => judge([boot], STUDENTS_ENCLAVES, check)] as const,
  );
  return [
    { name: 'vetting', script, deviceKey: machine.deviceKey, judges: Object.fromEntries(judges) },
  ];
}
