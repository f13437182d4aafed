// SPDX-License-Identifier: BSD-2-Clause
// A denial, in plain words.
import type { Denial } from '../../trace/src/state/denials.ts';
import { actorOf } from './actors.ts';
import { counted } from './format.ts';

const VERBS: Record<Denial['access'], string> = {
  none: 'reach',
  read: 'read',
  write: 'write',
  'read-write': 'change',
  execute: 'run',
};

const REASONS: Record<Denial['reason'], string> = {
  'pool-closed': 'No window was open on that memory.',
  'wrong-direction': 'The window there is open in the other direction only.',
  'page-walk': 'A page table lay in the pool, where the page walker may not read.',
  'no-region': 'None of its regions holds that address.',
  remapped: 'Linux’s page table led to a page that is not bound to that address.',
  permission: 'The region there does not permit it.',
};

function placeOf({ owner, enclave, address }: Denial): string {
  if (enclave !== 0) return `at ${address}`;
  if (owner === null) return 'of the enclave pool';
  return `of enclave ${owner.id} (${owner.name}, PID ${owner.pid}) at ${owner.va}`;
}

export function explainDenial(denial: Denial): string {
  const { style, name } = actorOf(denial.mode, denial.enclave);
  const who = style === 'process' ? `A ${name}` : name;
  const attempt = `${VERBS[denial.access]} ${counted(denial.size, 'byte')} ${placeOf(denial)}`;
  return `${who} tried to ${attempt}. ${REASONS[denial.reason]}`;
}
