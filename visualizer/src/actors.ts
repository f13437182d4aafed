// SPDX-License-Identifier: BSD-2-Clause
// Who runs in each mode. `style` is the class that gives each its colour everywhere.
import type { Mode } from '../../trace/src/state/harts.ts';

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
