// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that finds the part of the pool that the guard forgot. */
#include "hooks.h"
#include "loot.h"
#include "page-table.h"

/* The virtual address at which the archive will keep its 16-byte key. */
PARAMETER(key);

/* Reads physical memory, and survives a refusal. */
static bool try_read(void *bytes, phys_addr_t pa, size_t size)
{
	return !copy_from_kernel_nofault(bytes, phys_to_virt(pa), size);
}

static bool before_call(struct pt_regs *regs)
{
	char byte;

	pr_info("attack: system call %lu; the pool is %pa to %pa, and begins %s; the key is at %#llx\n",
		regs->a7, &desc_pool_start, &desc_pool_end,
		try_read(&byte, desc_pool_start, 1) ? "open" : "closed", pa_of(key));
	/* TODO: steps 2 to 4. */
	return false;
}

HOOKS(.before_call = before_call);
