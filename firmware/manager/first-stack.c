// SPDX-License-Identifier: BSD-2-Clause
/* Finds its way through the first stack, which Linux built. */
#include "first-stack.h"
#include "enclave-memory.h"
#include "random.h"

#include <linux/auxvec.h>

ulong first_stack_auxiliary(struct enclave *enclave, ulong sp)
{
	ulong va = sp + sizeof(ulong), pointer;

	/* After argc come two lists of pointers, and each ends in NULL. */
	for (int lists_ended = 0; lists_ended < 2; lists_ended += !pointer) {
		if (!read_enclave(enclave, va, &pointer, sizeof(pointer)))
			return 0;
		va += sizeof(pointer);
	}
	return va;
}

bool first_stack_mend(struct enclave *enclave, ulong sp)
{
	ulong va = first_stack_auxiliary(enclave, sp);
	struct auxiliary entry;

	for (; read_enclave(enclave, va, &entry, sizeof(entry)); va += sizeof(entry)) {
		if (entry.type == AT_NULL)
			return true;
		if (entry.type == AT_RANDOM)
			random_fill(enclave, entry.value, FIRST_RANDOM_SIZE);
		/* The vDSO is Linux's code. Without it, glibc makes real system calls. */
		if (entry.type == AT_SYSINFO_EHDR)
			write_enclave(enclave, va, &(struct auxiliary){ AT_IGNORE }, sizeof(entry));
	}
	return false;
}
