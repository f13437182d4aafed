// SPDX-License-Identifier: BSD-2-Clause

/** A failure that we can explain. The command line prints its message, and no stack. */
export class KitError extends Error {}

/** The same, once the message has been shown by the script that failed. */
export class ReportedError extends Error {}

/** Node's "ENOENT: no such file or directory, open 'x'" as "no such file or directory". */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
