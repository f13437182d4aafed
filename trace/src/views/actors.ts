// SPDX-License-Identifier: BSD-2-Clause
// Who runs in each mode. `style` is the class that gives each its colour everywhere.
import type { TraceEvent } from '../schema.ts';
import type { Mode } from '../state/harts.ts';

export interface Actor {
  style: 'enclave' | 'manager' | 'linux' | 'process';
  name: string;
}

export function actorOf(mode: Mode, enclave: number): Actor {
  if (mode === 'M') return { style: 'manager', name: 'Manager' };
  if (mode !== 'U') return { style: 'linux', name: 'Linux' };
  if (enclave === 0) return { style: 'process', name: 'Linux process' };
  return { style: 'enclave', name: `Enclave ${enclave}` };
}

/** A few words for the span of a timeline that this event begins. */
export function labelOf(event: TraceEvent): string {
  if (event.type === 'syscall') return event.name;
  if (event.type === 'share') return `window: ${event.access}`;
  if (event.type === 'deny') return `denied: ${event.reason}`;
  if (event.type !== 'mode') return event.type;
  const { name } = actorOf(event.to, event.enclave);
  return event.cause === 'mret' || event.cause === 'sret' ? name : `${name}: ${event.cause}`;
}
