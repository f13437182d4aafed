// SPDX-License-Identifier: BSD-2-Clause
// The limits that the server and the page both keep to.

/** Lines above the screen. With the same number on both sides, a tab that catches up lacks none. */
export const SCROLLBACK = 2000;

export const TERMINAL = { leastRows: 2, mostRows: 300, leastColumns: 2, mostColumns: 600 };

/** Characters that a tab may have yet to show. Few, so that Ctrl-C ends a flood at once. */
export const OUTPUT_IN_FLIGHT = 64 * 1024;

/** Bytes of input that the machine may have yet to take. The rest of a paste waits in the tab. */
export const INPUT_IN_FLIGHT = 16 * 1024;

/** No message from a tab is longer than a full load of input. */
export const LONGEST_MESSAGE = INPUT_IN_FLIGHT;

/** Bytes of events that a tab may have yet to take. The terminal's output waits behind them. */
export const EVENTS_IN_FLIGHT = 2 * 1024 * 1024;
