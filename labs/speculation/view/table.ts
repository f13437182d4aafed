// SPDX-License-Identifier: BSD-2-Clause
// The targets, policies and trials, in the device's order, and what the thesis's Table 6.2 says.

export const TARGETS = ['late', 'quiet', 'bounds', 'btb'];

/** The table's columns. Its marks for "but for store bypass" and "but for one micro-op" are two more. */
type Threat = 'memory' | 'bypass' | 'register' | 'one micro-op' | 'chosen code';

export interface Policy {
  id: string;
  stops: Threat[];
  /** Percent over the unprotected core, on gem5 with SPEC CPU 2017. */
  thesisOverhead: number;
}

export const POLICIES: Policy[] = [
  { id: 'permissive', stops: ['memory'], thesisOverhead: 10.7 },
  { id: 'permissive-br', stops: ['memory', 'bypass'], thesisOverhead: 22.3 },
  { id: 'strict', stops: ['memory', 'register'], thesisOverhead: 36.1 },
  { id: 'strict-br', stops: ['memory', 'bypass', 'register'], thesisOverhead: 45 },
  { id: 'loads', stops: ['memory', 'bypass', 'chosen code'], thesisOverhead: 100 },
  { id: 'full', stops: ['memory', 'bypass', 'register', 'chosen code'], thesisOverhead: 125 },
];

/** The device's number for the core without a policy. */
export const UNPROTECTED = POLICIES.length;

export const ATTACKS: { name: string; threat: Threat }[] = [
  { name: 'bounds check, cache', threat: 'memory' },
  { name: 'bounds check, BTB', threat: 'memory' },
  { name: 'poisoned jump', threat: 'memory' },
  { name: 'two branches', threat: 'memory' },
  { name: 'steered special read', threat: 'memory' },
  { name: 'store bypass', threat: 'bypass' },
  { name: 'secret in a register', threat: 'register' },
  { name: 'one-instruction send', threat: 'one micro-op' },
  { name: 'forbidden load', threat: 'chosen code' },
  { name: 'forbidden special read', threat: 'chosen code' },
];

export const TRIALS = [...ATTACKS.map(({ name }) => name), 'filter', 'scatter', 'chase'];

export const shouldStop = ({ stops }: Policy, trial: number): boolean =>
  stops.some((threat) => threat === ATTACKS[trial]?.threat);
