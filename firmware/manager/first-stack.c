// SPDX-License-Identifier: BSD-2-Clause
/* Checks the first stack. */
#include "first-stack.h"
#include "enclave-memory.h"
#include "random.h"

#include <linux/auxvec.h>

#define RANDOM_BYTES 16

struct auxiliary {
	ulong type, value;
};

/* Steps over a list of pointers and the NULL that ends it. */
static bool skip_list(struct enclave *enclave, ulong *va)
{
	ulong pointer;

	do {
		if (!read_enclave(enclave, *va, &pointer, sizeof(pointer)))
			return false;
		*va += sizeof(pointer);
	} while (pointer);
	return true;
}

bool first_stack_check(struct enclave *enclave, ulong sp)
{
	ulong va = sp + sizeof(ulong);
	struct auxiliary entry;

	if (!skip_list(enclave, &va) || !skip_list(enclave, &va))
		return false;
	for (; read_enclave(enclave, va, &entry, sizeof(entry)); va += sizeof(entry)) {
		if (entry.type == AT_NULL)
			return true;
		/* glibc makes its stack canary and pointer guard of these. */
		if (entry.type == AT_RANDOM)
			random_fill(enclave, entry.value, RANDOM_BYTES);
		/* The vDSO is Linux's code. Without it, glibc makes real system calls. */
		if (entry.type == AT_SYSINFO_EHDR)
			write_enclave(enclave, va, &(struct auxiliary){ AT_IGNORE }, sizeof(entry));
	}
	return false;
}
