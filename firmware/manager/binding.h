/* SPDX-License-Identifier: BSD-2-Clause */
/* The decision on each access of an enclave that no ePMP entry matched. */
#pragma once

#include "enforce.h"

enum verdict {
	BOUND, /* the enclave's own memory, where it belongs: load an entry and retry */
	FORBIDDEN, /* the program broke its own permissions: a segmentation fault */
	REMAPPED, /* Linux's page table lies: end the enclave */
};

/* For BOUND, it sets @entry to the range that the hardware may allow from now on. */
enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry);
