// SPDX-License-Identifier: BSD-2-Clause
// Enclaves and their threads. The Manager reuses an id, so those that have ended are kept apart.
import type { EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { KEPT, remember, take } from './limits.ts';

export interface Enclave extends Pick<
  EventOf<'enclave'>,
  'id' | 'state' | 'pid' | 'name' | 'violation'
> {
  /** Of its first event. Unlike `id`, it names no other enclave. */
  seq: number;
  threads: number[];
}

export function findEnclave(state: MachineState, id: number): Enclave | undefined {
  return state.enclaves.find((enclave) => enclave.id === id);
}

export function changeEnclave(state: MachineState, event: EventOf<'enclave'>): void {
  const { seq, id, pid, name, violation } = event;
  let enclave = findEnclave(state, id);
  if (enclave === undefined) {
    enclave = {
      seq,
      id,
      pid,
      name,
      violation,
      state: 'created',
      threads: [],
    };
    remember(state.enclaves, enclave, KEPT.enclaves);
  }
  enclave.state = event.state;
  enclave.violation ||= violation;
  if (event.state === 'destroyed') {
    take(state.enclaves, (other) => other === enclave);
    remember(state.endedEnclaves, enclave, KEPT.endedEnclaves);
  }
}

export function changeThread(state: MachineState, event: EventOf<'thread'>): void {
  const threads = findEnclave(state, event.enclave)?.threads;
  if (threads === undefined) return;
  take(threads, (thread) => thread === event.thread);
  if (event.state === 'created') remember(threads, event.thread, KEPT.threads);
}
