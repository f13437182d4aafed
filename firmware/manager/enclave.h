/* SPDX-License-Identifier: BSD-2-Clause */
/* An enclave, and its life: created, loaded, started, perhaps killed, and destroyed. */
#pragma once

#include "region.h"

#include <desc/manifest.h>

#define SIGNALS 64

struct signal_action {
	ulong handler, flags;
};

/* It lives in control pages of the pool, which Linux gives and cannot read. */
struct enclave {
	ulong id;
	struct enclave *next;
	bool started;
	enum desc_violation violation; /* once set, none of its threads runs again */
	struct thread *threads;
	ulong harts_caching_regions; /* a bit for each hart that may hold some */

	const struct desc_manifest *manifest; /* or NULL, and then it has no identity */
	ulong manifest_room;
	struct desc_hash identity;

	ulong brk_start, brk;
	ulong signal_trampoline;
	struct signal_action actions[SIGNALS];
	ulong serial, random_blocks; /* which random stream is its own, and how much is used */
	ulong pid, name[2]; /* Linux's label, for the trace alone */

	struct regions regions;
};

/* Every live enclave. */
extern struct enclave *enclaves;

struct enclave *enclave_by_id(ulong id);

/* These return an id, or 0, or one of the errors in desc/sbi.h. */
long enclave_create(ulong control_pages, ulong pid, const ulong name[2]);
long enclave_start(struct enclave *enclave, ulong control_pages, ulong pc, ulong sp, ulong brk,
		   ulong signal_trampoline);
long enclave_destroy(struct enclave *enclave);

void enclave_kill(struct enclave *enclave, enum desc_violation violation);
