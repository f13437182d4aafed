// SPDX-License-Identifier: BSD-2-Clause
// Part 2: machine B joins the cloud, machine A works and is lost, and machine B takes over.
import {
  notesOf,
  type Draw,
  type Evidence,
  type Scenario,
  type SeedOf,
  type Stage,
} from '../../common/checks/index.ts';
import { preamble, referee, REFEREE, SERVICES, type Machine } from './cloud.ts';
import { judge } from './judge.ts';
import { firstMachinePlan, RECOVERY_PLAN } from './plans.ts';

const CHECKS = ['recovery', 'keys', 'signers', 'links', 'stale', 'seeds'];
const STUDENTS_ENCLAVES = [2];

/** guest/disk.h, in hexadecimal. It comes from notes, as the student can print anything. */
function diskAfter({ events }: Evidence): string {
  const words = notesOf(events, REFEREE, 'sov-disk').flatMap(({ values }) => values);
  return Buffer.from(BigUint64Array.from(words).buffer).toString('hex');
}

export function factory(draw: Draw, seedOf: SeedOf): Scenario[] {
  const secret = seedOf('the cloud of part 2');

  function bootOf(name: Machine['name'], disk: string, deeds: string[]): Stage {
    const deviceKey = seedOf(`the device of machine ${name}`);
    const script = [
      ...preamble(secret),
      'serve quote /lab/quoter quote $provider',
      'serve factory /tmp/factory $provider $vendor $identity',
      'factory=$identity',
      ...SERVICES,
      referee('try-factory', secret, { name, deviceKey }, [`'${disk}'`, ...deeds]),
    ].join('\n');
    return { script, deviceKey };
  }

  const joining = bootOf('B', '', []);
  let earlier: Evidence[] = [];
  const before: Scenario['before'] = async (play) => {
    const joined = await play(joining);
    const worked = await play(bootOf('A', diskAfter(joined), firstMachinePlan(draw)));
    earlier = [joined, worked];
    return bootOf('B', diskAfter(worked), RECOVERY_PLAN).script;
  };
  const judges = CHECKS.map(
    (check) =>
      [check, (last: Evidence) => judge([...earlier, last], STUDENTS_ENCLAVES, check)] as const,
  );
  return [{ ...joining, name: 'factory', before, judges: Object.fromEntries(judges) }];
}
