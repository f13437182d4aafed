// SPDX-License-Identifier: BSD-2-Clause
// A call's arguments, with names and flags for the calls that students meet.
import type { Hex } from '../fields.ts';
import type { Call } from '../state/calls.ts';
import type { SharedWindow } from '../state/windows.ts';
import { formatRegister } from './format.ts';

const NAMES: Record<string, string> = {
  'read write getdents64': 'fd buffer count',
  'pread64 pwrite64': 'fd buffer count offset',
  'readv writev': 'fd vector count',
  'sendmsg recvmsg': 'fd message flags',
  openat: 'folder path flags mode',
  newfstatat: 'folder path status flags',
  readlinkat: 'folder path buffer count',
  'faccessat mkdirat': 'folder path mode',
  unlinkat: 'folder path flags',
  fstat: 'fd status',
  'close dup fsync': 'fd',
  lseek: 'fd offset whence',
  'ioctl fcntl': 'fd command argument',
  mmap: 'address length protection flags fd offset',
  mprotect: 'address length protection',
  munmap: 'address length',
  madvise: 'address length advice',
  mremap: 'address length new_length flags',
  'brk set_tid_address': 'address',
  futex: 'word operation value timeout',
  clone: 'flags',
  clock_gettime: 'clock time',
  clock_nanosleep: 'clock flags duration remaining',
  rt_sigaction: 'signal action old_action size',
  rt_sigprocmask: 'how set old_set size',
  prlimit64: 'pid resource limit old_limit',
  kill: 'pid signal',
  'exit exit_group': 'status',
};

const BY_CALL = new Map(
  Object.entries(NAMES).flatMap(([calls, names]) =>
    calls.split(' ').map((call) => [call, names.split(' ')]),
  ),
);

const AT_FDCWD = -100n;

export const bytesOf = ({ bytes }: SharedWindow): (number | undefined)[] =>
  (bytes.match(/../g) ?? []).map((pair) => (pair === '..' ? undefined : parseInt(pair, 16)));

function pointeeOf(shared: SharedWindow): string {
  const bytes = bytesOf(shared);
  const text = String.fromCharCode(...bytes.map((byte) => byte ?? 0xff)).replace(/\0$/, '');
  if (!/^[ -~\n\t]+$/.test(text)) return `[${shared.size} bytes]`;
  return JSON.stringify(text.slice(0, 40)) + (text.length > 40 ? '…' : '');
}

function valueOf(name: string | undefined, value: Hex): string {
  const bits = BigInt.asIntN(64, BigInt(value));
  if (name === 'folder' && bits === AT_FDCWD) return 'AT_FDCWD';
  if (name === 'protection')
    return [...'rwx'].map((letter, bit) => ((bits >> BigInt(bit)) & 1n ? letter : '-')).join('');
  return name === 'flags' || name === 'command' || name === 'address'
    ? value
    : formatRegister(value);
}

/** As Linux was shown it. `windows` are the call's own. */
export function describeCall({ name, args, handling }: Call, windows: SharedWindow[]): string {
  if (handling !== 'forwarded') return `${name}(…)`;
  const names = BY_CALL.get(name);
  const shown = args.slice(
    0,
    Math.max(names?.length ?? 0, args.findLastIndex((value) => value !== '0x0') + 1),
  );
  const parts = shown.map((value, index) => {
    const shared = windows.find(({ va }) => va === value);
    return (
      (names?.[index] ? `${names[index]}=` : '') +
      (shared ? pointeeOf(shared) : valueOf(names?.[index], value))
    );
  });
  return `${name}(${parts.join(', ')})`;
}
