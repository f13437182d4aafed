// SPDX-License-Identifier: BSD-2-Clause
// A lock between processes. The kernel lets go of it when its holder ends, however that ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';

/** Returns what releases it, or undefined if another process holds it for all of `seconds`. */
export async function lock(path: string, seconds: number): Promise<(() => void) | undefined> {
  const file = openSync(path, 'a', 0o600);
  // The lock belongs to the open file, and so stays ours when flock has gone.
  const flock = spawn('flock', [`--timeout=${seconds}`, '3'], {
    stdio: ['ignore', 'ignore', 'inherit', file],
  });
  await once(flock, 'close');
  if (flock.exitCode === 0) return () => closeSync(file);
  closeSync(file);
  return undefined;
}
