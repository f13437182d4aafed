// SPDX-License-Identifier: BSD-2-Clause
// The log of a class's server or a worker: JSON Lines on standard error. It holds no token, and
// knows students only by their number.
import { pino } from 'pino';

// A log on a full disk must not end the server.
process.stderr.on('error', () => undefined);

export const log = pino(
  {
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  process.stderr,
);
