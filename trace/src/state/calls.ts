// SPDX-License-Identifier: BSD-2-Clause
// The enclaves' recent system calls, each joined to its result.
import type { Hex } from '../fields.ts';
import type { EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { KEPT, remember } from './limits.ts';

export interface Call extends Pick<
  EventOf<'syscall'>,
  'seq' | 'enclave' | 'thread' | 'name' | 'handling' | 'args'
> {
  /** "none" if the thread left the call with no result: it exited, or began the call again. */
  result: Hex | 'pending' | 'none';
}

type OfThread = Pick<Call, 'enclave' | 'thread'>;

function settle(
  state: MachineState,
  { enclave, thread }: OfThread,
  result: Call['result'],
): Call | undefined {
  const call = state.calls.findLast((call) => call.thread === thread && call.enclave === enclave);
  if (call?.result === 'pending') call.result = result;
  return call;
}

export function beginCall(state: MachineState, event: EventOf<'syscall'>): void {
  const { seq, enclave, thread, name, handling, args } = event;
  endCallsOf(state, event);
  state.counts.calls++;
  remember(
    state.calls,
    { seq, enclave, thread, name, handling, args, result: 'pending' },
    KEPT.calls,
  );
}

export function endCall(state: MachineState, event: EventOf<'result'>): Call | undefined {
  return settle(state, event, event.value);
}

export function endCallsOf(state: MachineState, thread: OfThread): void {
  settle(state, thread, 'none');
}
