// SPDX-License-Identifier: BSD-2-Clause
// Numbers, as the views write them.
import type { Hex } from '../fields.ts';

const whole = new Intl.NumberFormat('en');
const brief = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

export const formatCount = (count: number): string => whole.format(count);

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

function scaled(value: number, step: number, units: string[]): string {
  let power = 0;
  while (power < units.length - 1 && value >= step ** (power + 1)) power++;
  const amount = value / step ** power;
  return `${amount < 100 ? brief.format(amount) : Math.round(amount)} ${units[power]}`;
}

export const formatSize = (bytes: number): string =>
  scaled(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB']);

export const formatDuration = (nanoseconds: number): string =>
  scaled(nanoseconds, 1000, ['ns', 'µs', 'ms', 's']);

/** A time since power-on. */
/** `time` is nanoseconds, or on gem5 cycles. */
export const formatMoment = (time: number, cycles = 0): string =>
  cycles ? `cycle ${formatCount(time)}` : `${(time / 1e9).toFixed(6)} s`;

/** The errors that programs commonly meet. Any other is shown by its number. */
const ERRORS: Record<string, string> = {
  1: 'EPERM',
  2: 'ENOENT',
  4: 'EINTR',
  9: 'EBADF',
  11: 'EAGAIN',
  12: 'ENOMEM',
  13: 'EACCES',
  14: 'EFAULT',
  17: 'EEXIST',
  22: 'EINVAL',
  25: 'ENOTTY',
  29: 'ESPIPE',
  32: 'EPIPE',
  38: 'ENOSYS',
  110: 'ETIMEDOUT',
};

/** Larger values are nearly always addresses. */
const LARGEST_DECIMAL = 1n << 20n;

export function formatRegister(value: Hex): string {
  const signed = BigInt.asIntN(64, BigInt(value));
  return signed >= -LARGEST_DECIMAL && signed <= LARGEST_DECIMAL ? String(signed) : value;
}

export function formatResult(value: Hex): string {
  return ERRORS[String(-BigInt.asIntN(64, BigInt(value)))] ?? formatRegister(value);
}
