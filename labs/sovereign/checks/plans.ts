// SPDX-License-Identifier: BSD-2-Clause
// The order in which the referees try their deeds. It changes with each run.
import { shuffled, type Draw } from '../../common/checks/index.ts';
import { DEEDS, deedOf, groupOf, isDeed, type DeedName, type Group } from '../view/deeds.ts';

/** The provider issues a list: the same again, or one that revokes a service. */
export type Step = DeedName | 'list-renewed' | 'list-clinic' | 'list-shop';

/** All of a group but those that need a moment of their own, with some honest ones twice. */
function deedsOf(draw: Draw, group: Group, apart: DeedName[]): DeedName[] {
  return Object.keys(DEEDS)
    .filter(isDeed)
    .filter((name) => groupOf(name) === group && !apart.includes(name))
    .flatMap((name) =>
      !deedOf(name).hostile && draw(`${name} twice`, 3) === 0 ? [name, name] : [name],
    );
}

export function vettingPlan(draw: Draw): Step[] {
  const renewals = Array<Step>(draw('renewals', 3)).fill('list-renewed');
  const meddling: DeedName[] = ['quote-rollback', 'quote-fakelist'];
  return [
    'list-renewed',
    ...shuffled<Step>(['launch-early', 'quote-early', 'quote-shop', ...renewals], draw, 'early'),
    'list-clinic',
    ...shuffled(
      [
        ...deedsOf(draw, 'launch', ['launch-early']),
        ...deedsOf(draw, 'quote', ['quote-early', 'quote-dropped', ...meddling]),
      ],
      draw,
      'revoked',
    ),
    // Late, so that a list which is wrongly adopted spoils no other check.
    ...shuffled(meddling, draw, 'meddling'),
    'list-shop',
    'quote-dropped',
    'quote-clinic',
  ];
}

export function firstMachinePlan(draw: Draw): DeedName[] {
  return [
    ...shuffled(deedsOf(draw, 'seed', []), draw, 'seeds'),
    // It takes the place of any that was planted.
    'seed-clinic',
    ...shuffled(deedsOf(draw, 'key', ['key-seedless', 'key-fakelist']), draw, 'keys'),
    'data-write',
    ...shuffled(deedsOf(draw, 'peer', ['peer-rollback']), draw, 'peers'),
    // Late, and in this order, so that a list which is wrongly adopted spoils no other check.
    'key-fakelist',
    'peer-rollback',
  ];
}

export const RECOVERY_PLAN: DeedName[] = ['key-seedless', 'data-restore', 'data-recover'];
