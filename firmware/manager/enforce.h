/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The one interface between the Manager's tables and the hardware that enforces them. The tables
 * are the truth, and the hardware holds a cache of them: it starts empty, a fault fills it, and a
 * revoke empties it. Each operation acts on the calling hart alone.
 */
#pragma once

#include "thread.h"

/* An access that the hardware stopped. */
struct access {
	ulong va;
	ulong pa; /* where Linux's page table led */
	ulong size;
	ulong needs; /* one MAY_ bit */
};

struct enforcement {
	/* Closes the pool to everything but M-mode. */
	void (*guard_pool)(void);
	/* Describes the access that just trapped, given its va. False if it is none of ours. */
	bool (*stopped_access)(struct access *access);

	/* The next mret runs this enclave, and its regions apply until the next trap. */
	void (*enter)(struct enclave *enclave);
	/* Lets the enclave use this range, with its permissions. */
	void (*allow_region)(const struct region *region);
	/* Takes back all that allow_region() has allowed. */
	void (*revoke_regions)(void);

	/* Likewise for Linux. @part is a physically contiguous part of a window. */
	void (*allow_window)(const struct region *part);
	void (*revoke_windows)(void);

	/* Only a back end that stands in for ePMP has the rest. See pmp.h. */
	ulong (*true_cause)(ulong cause, ulong va);
	void (*leave)(struct enclave *enclave);
	long (*call)(ulong function, const ulong a[6]);
};

extern const struct enforcement epmp_enforcement;

/* Chosen at boot, by the device tree. */
extern const struct enforcement *enforce;
