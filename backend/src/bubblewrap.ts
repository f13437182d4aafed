// SPDX-License-Identifier: BSD-2-Clause
// How the compiler and the emulator are confined when they work on a student's code.

// Not all of /usr: the checkout may well be in /usr/src or /usr/local.
const SYSTEM = [
  '/bin',
  '/lib',
  '/lib64',
  '/etc/alternatives',
  '/usr/bin',
  '/usr/lib',
  '/usr/lib64',
  '/usr/libexec',
  '/usr/riscv64-linux-gnu',
];

/**
 * The first options of bwrap: no network, no other process, and of the host's files only its tools
 * and those `shown`, read-only, by the path that they have inside.
 */
export function confinement(shown: Record<string, string>): string[] {
  return [
    ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    SYSTEM.flatMap((folder) => ['--ro-bind-try', folder, folder]),
    Object.entries(shown).flatMap(([inside, outside]) => ['--ro-bind', outside, inside]),
    ['--dev-bind', '/dev/null', '/dev/null'],
  ].flat();
}
