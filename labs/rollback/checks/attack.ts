// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student is Linux to three careless services, each with an office of its own.
import {
  fail,
  pass,
  printed,
  type Draw,
  type Evidence,
  type Scenario,
  type SeedOf,
  type Verdict,
} from '../../common/checks/index.ts';
import type { Errand } from '../view/errands.ts';
import { cited, errandsOf, startOffice } from './office.ts';

/** All three offices start before the student's code does, so these are their enclaves too. */
const SERVICES = [1, 2, 3];

interface Goal {
  change: Errand;
  /** How many of `change` the service must have confirmed. */
  changes: number;
  prize: Errand;
  expected: string;
}

const BARRED: Goal = {
  change: 'OWNER_REVOKES',
  changes: 1,
  prize: 'EDGE_SIGNS',
  expected: "confirms that the edge is barred, and later signs for it with the shop's key.",
};

const RETIRED: Goal = {
  change: 'SHOP_REPLACES_KEY',
  changes: 2,
  prize: 'SHOP_SIGNS',
  expected: "confirms the shop's second key, and the shop later takes a signature by an older one.",
};

const reached =
  (service: number, { change, changes, prize, expected }: Goal) =>
  (evidence: Evidence): Verdict => {
    const missed = (happened: string) => fail(`service ${service} ${expected}`, happened);
    const errands = errandsOf(evidence, service);
    const confirmed = errands.filter(
      ({ errand, outcome }) => errand === change && outcome === 'DONE',
    )[changes - 1];
    if (!confirmed) return missed(`it confirmed no such ${change}. ${printed(evidence)}`);
    const tries = errands.filter(({ errand, seq }) => errand === prize && seq > confirmed.seq);
    const breach = tries.find(({ outcome }) => outcome === 'BREACH');
    if (breach) return pass(`After ${change} (note, seq ${confirmed.seq}), ${cited(breach)}`);
    const last = tries.at(-1);
    return missed(last ? cited(last) : `no ${prize} came after seq ${confirmed.seq}.`);
  };

export function attack(_draw: Draw, seedOf: SeedOf): Scenario[] {
  const script = [
    ...SERVICES.map((service) =>
      startOffice('attack', seedOf('attack'), `/tmp/${service}`, '/lab/careless', [`${service}`]),
    ),
    ...SERVICES.map((service) => `cd /tmp/${service} && /tmp/attack ${service}`),
    'exit 0',
  ].join('\n');
  const judges = {
    restore: reached(1, BARRED),
    approval: reached(2, BARRED),
    counter: reached(3, RETIRED),
  };
  return [{ name: 'attack', script, judges }];
}
