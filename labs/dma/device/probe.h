/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * What the device does for part 2's examiner alone. An enclave cannot reach the ports, and Linux,
 * where a student's firmware is root, cannot be trusted to do it on the examiner's behalf.
 */
#ifndef PROBE_H
#define PROBE_H

/* Its enclave: it starts before any code of the student's. */
#define EXAMINER 1

enum probe {
	PROBE_POWER_ON,
	/* Just as Linux's load or store of a word: an offset into the ports, and the value. */
	PROBE_LOAD,
	PROBE_STORE,
};

#endif
