// SPDX-License-Identifier: BSD-2-Clause
/** For every wait in a test. It only ends a hang. */
export const PATIENTLY = { timeout: 240_000, interval: 100 };
