// SPDX-License-Identifier: BSD-2-Clause
// The reducer: from events to the state of the machine. Each file of state/ keeps one part of it.
// The state is plain JSON of bounded size, so a copy can be sent or stored, and reduced further.
import type { EventOf, TraceEvent } from './schema.ts';
import { beginCall, endCall, endCallsOf, type Call } from './state/calls.ts';
import { recordDenial, type Denial } from './state/denials.ts';
import { changeEnclave, changeThread, type Enclave } from './state/enclaves.ts';
import { newHart, noteRegisters, switchMode, writeEntry, type Hart } from './state/harts.ts';
import { changeRegion, releaseAll, type Region } from './state/regions.ts';
import {
  closeWindow,
  openWindow,
  recordBytes,
  recordTouch,
  type SharedWindow,
} from './state/windows.ts';

/** Histories are oldest first, and state/limits.ts bounds every list. */
export interface MachineState {
  board: EventOf<'machine'> | null;
  /** Of the last event. */
  time: number;
  /** Since the last reset. */
  counts: { events: number; calls: number; windows: number; denials: number; malformed: number };
  harts: Hart[];
  enclaves: Enclave[];
  endedEnclaves: Enclave[];
  regions: Region[];
  calls: Call[];
  openWindows: SharedWindow[];
  closedWindows: SharedWindow[];
  denials: Denial[];
}

export function initialState(board: EventOf<'machine'> | null = null): MachineState {
  return {
    board,
    time: 0,
    counts: { events: 0, calls: 0, windows: 0, denials: 0, malformed: 0 },
    harts: Array.from({ length: board?.harts ?? 0 }, () => newHart(board?.entries ?? 0)),
    enclaves: [],
    endedEnclaves: [],
    regions: [],
    calls: [],
    openWindows: [],
    closedWindows: [],
    denials: [],
  };
}

/** Changes `state` in place: a copy for each event would cost more than the machine does. */
export function reduce(state: MachineState, event: TraceEvent): MachineState {
  if (event.type === 'machine') Object.assign(state, initialState(event));
  state.time = event.time;
  state.counts.events++;

  const hart = state.harts[event.hart];
  if (hart === undefined) return state;
  switch (event.type) {
    case 'mode':
      switchMode(hart, event);
      break;
    case 'registers':
      noteRegisters(hart, event);
      break;
    case 'bytes':
      recordBytes(state, event);
      break;
    case 'guard':
      hart.guard = { pa: event.pa, size: event.size };
      break;
    case 'epmp':
      writeEntry(hart, event);
      break;
    case 'miss':
      hart.misses++;
      break;
    case 'deny':
      recordDenial(state, event);
      break;
    case 'touch':
      recordTouch(state, event);
      break;
    case 'enclave':
      changeEnclave(state, event);
      if (event.state === 'destroyed') releaseAll(state, event.id);
      break;
    case 'thread':
      changeThread(state, event);
      if (event.state === 'exited') endCallsOf(state, event);
      break;
    case 'region':
      changeRegion(state, event);
      break;
    case 'syscall':
      beginCall(state, event);
      hart.call = event.seq;
      break;
    case 'result':
      hart.call = endCall(state, event)?.seq ?? null;
      break;
    case 'share':
      openWindow(state, event);
      break;
    case 'unshare':
      closeWindow(state, event);
      break;
    case 'malformed':
      state.counts.malformed++;
      break;
  }
  return state;
}
