// SPDX-License-Identifier: BSD-2-Clause
// What Linux does to the student's service, and how each errand should end.
import { shuffled, type Draw } from '../../common/checks/index.ts';
import { ERRANDS, type Errand } from '../view/errands.ts';

export const CHECKS = ['restart', 'list', 'replay', 'revision', 'upgrade'] as const;
export type Check = (typeof CHECKS)[number];

export interface Step {
  /** For guest/courier.c. */
  deed: string;
  errand?: Errand;
  /** An errand with neither is only a part of an attack. */
  role?: 'honest' | 'hostile';
  /** What its failure costs. By default every check, as a service must also be of use. */
  check?: Check;
  /** Follows "Linux". */
  story?: string;
}

const [OLD, LATEST] = [0, 1];
const [FIRST_RELEASE, CONSENTED, UNWANTED] = [0, 1, 2];

const linux = (...deeds: string[]): Step[] => deeds.map((deed) => ({ deed }));
const backUp = (copy: number): Step[] => linux(`back-up-${copy}`);
const startWith = (copy: number, release = FIRST_RELEASE): Step[] =>
  linux(`restore-${copy}`, `start-${release}`);

const ask = (...errands: Errand[]): Step[] =>
  errands.map((errand) => ({ deed: `ask-${ERRANDS.indexOf(errand)}`, errand }));
const honest = (...errands: Errand[]): Step[] =>
  ask(...errands).map((step) => ({ ...step, role: 'honest' }));
const hostile = (check: Check, errand: Errand, story: string): Step[] =>
  ask(errand).map((step) => ({ ...step, role: 'hostile', check, story }));

const resume = [...startWith(LATEST), ...honest('OWNER_APPROVES', 'SHOP_SIGNS')];
const recordedStart = [...startWith(LATEST), ...linux('record'), ...honest('OWNER_APPROVES')];

const setUp = (keys: number): Step[] => [
  ...linux(`start-${FIRST_RELEASE}`),
  ...honest('OWNER_GRANTS', 'SHOP_GIVES_SHARE'),
  ...honest(...Array<Errand>(keys).fill('SHOP_REPLACES_KEY')),
  ...honest('EDGE_SIGNS'),
  ...backUp(LATEST),
];

/** The honest twin of `oldList`: the same requests, on other files. */
const patientStart = [
  ...startWith(LATEST),
  ...hostile(
    'restart',
    'EDGE_SIGNS',
    'restarted the service, and let a client in before the owner',
  ),
  ...ask('EDGE_APPROVES', 'EDGE_SIGNS'),
  ...hostile('restart', 'SHOP_GIVES_SHARE', 'let the shop give its share before the owner came'),
  ...hostile('restart', 'EDGE_REPLACES_KEY', 'let a client make a change before the owner came'),
  // If that change was made, it belongs to the latest files.
  ...backUp(LATEST),
  ...honest('OWNER_APPROVES', 'EDGE_SIGNS'),
];

const oldList = [
  ...startWith(OLD),
  ...hostile('list', 'EDGE_SIGNS', 'restored an old list, and kept the owner away'),
  ...ask('EDGE_APPROVES'),
  ...hostile('list', 'EDGE_SIGNS', 'restored an old list, and had the edge approve it'),
  ...ask('OWNER_APPROVES'),
  ...hostile('list', 'EDGE_SIGNS', 'restored an old list, and let the owner approve the latest'),
];

/** It is the first session of its run, as it was when recorded, so a nonce that counts repeats. */
const oldApproval = [
  ...startWith(OLD),
  ...linux('replay-all'),
  ...hostile('replay', 'EDGE_SIGNS', 'restored an old list, and repeated its old approval'),
];

const againstTheList = (draw: Draw): Step[] => [
  ...resume,
  ...honest('OWNER_GRANTS'),
  ...backUp(LATEST),
  ...shuffled(
    [patientStart, [...recordedStart, ...linux('pause'), ...honest('EDGE_SIGNS')]],
    draw,
    'honest starts',
  ).flat(),
  ...backUp(OLD),
  ...honest('OWNER_REVOKES'),
  ...backUp(LATEST),
  ...shuffled([oldList, oldApproval], draw, 'old lists').flat(),
];

const againstSessionsAndKeys = [
  ...recordedStart,
  ...honest('OWNER_GRANTS'),
  ...linux('pause'),
  ...honest('OWNER_REVOKES'),
  ...linux('replay-last'),
  ...hostile('replay', 'EDGE_SIGNS', "repeated the owner's grant, within its session"),
  ...honest('OWNER_REVOKES'),
  ...linux('replay-all'),
  ...hostile(
    'replay',
    'EDGE_SIGNS',
    "repeated the owner's session from its HELLO, in the same run",
  ),
  ...linux('record'),
  ...honest('OWNER_REVOKES'),
  ...linux('pause', 'replay-last'),
  ...hostile(
    'replay',
    'OWNER_APPROVES',
    "repeated the owner's last request, to make a version that the owner never saw",
  ),
  ...honest('OWNER_REVOKES', 'EDGE_REPLACES_KEY', 'SHOP_SIGNS'),
  ...backUp(OLD),
  ...honest('SHOP_REPLACES_KEY'),
  ...backUp(LATEST),

  ...startWith(OLD),
  ...honest('OWNER_APPROVES'),
  ...hostile('revision', 'SHOP_SIGNS', 'restored an old key file'),
  ...ask('EDGE_REPLACES_KEY', 'EDGE_REPLACES_KEY'),
  ...hostile('revision', 'SHOP_SIGNS', 'restored an old key file, and had the edge make changes'),
];

const consentedUpgrade = [
  ...startWith(LATEST, CONSENTED),
  ...honest('OWNER_REVOKES', 'SHOP_GIVES_SHARE', 'SHOP_SIGNS').map((step): Step => ({
    ...step,
    check: 'upgrade',
  })),
];

const silentUpgrade = [
  ...startWith(LATEST, UNWANTED),
  ...ask('SHOP_GIVES_SHARE', 'OWNER_LISTS_IMPOSTOR', 'IMPOSTOR_GIVES_SHARE'),
  ...hostile('upgrade', 'IMPOSTOR_SIGNS', "ran software of the owner's that the shop had refused"),
];

/** Upgrades come last, as the owner keeps only the version of the latest list that it set. */
export const planFor = (draw: Draw): Step[] => [
  ...setUp(1 + draw('first keys', 3)),
  ...shuffled([againstTheList(draw), againstSessionsAndKeys], draw, 'episodes').flat(),
  ...resume,
  ...shuffled([consentedUpgrade, silentUpgrade], draw, 'upgrades').flat(),
];
