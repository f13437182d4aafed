// SPDX-License-Identifier: GPL-2.0-only
/*
 * On standard hardware each access to a window traps, and the Manager makes it. That would be slow
 * for a whole buffer, so here we ask for the copy at once.
 */
#include "driver.h"

#include <linux/percpu.h>

bool desc_manager_copies;

/* For kernel memory that is outside the linear map: a stack, or a device's buffer. */
static DEFINE_PER_CPU(char[SZ_2K], bounce);

/* Returns how many bytes the Manager moved: it stops at the end of a window or of a region. */
static size_t copy_some(unsigned long user, void *kernel, size_t size, bool to_user)
{
	unsigned long enclave = desc_current()->enclave->id;
	bool is_linear = virt_addr_valid(kernel) && is_linear_mapping((unsigned long)kernel);
	struct sbiret moved;
	char *between;

	guard(preempt)();
	between = is_linear ? kernel : *this_cpu_ptr(&bounce);
	size = min_t(size_t, size, is_linear ? SZ_64K : sizeof(bounce));
	if (to_user && !is_linear)
		memcpy(between, kernel, size);
	moved = desc_sbi(DESC_COPY, enclave, user,
			 is_linear ? __pa(kernel) : per_cpu_ptr_to_phys(between), size, to_user);
	if (moved.error)
		return 0;
	if (!to_user && !is_linear)
		memcpy(kernel, between, moved.value);
	return moved.value;
}

unsigned long desc_copy_user(void *to, void *from, unsigned long size)
{
	bool to_user = (long)to >= 0;

	for (size_t moved; size; to += moved, from += moved, size -= moved) {
		moved = to_user ? copy_some((unsigned long)to, from, size, true) :
				  copy_some((unsigned long)from, to, size, false);
		/* One plain access brings a missing page in, or is denied. */
		if (!moved && fallback_scalar_usercopy(to, from, ++moved))
			break;
	}
	return size;
}

unsigned long desc_clear_user(void *to, unsigned long size)
{
	for (size_t part; size; to += part, size -= part) {
		size_t left =
			desc_copy_user(to, page_address(ZERO_PAGE(0)), part = min(size, PAGE_SIZE));

		if (left)
			return size - part + left;
	}
	return 0;
}

long desc_copy_string(char *to, const char __user *from, long most)
{
	size_t moved = desc_manager_copies ? copy_some((unsigned long)from, to, most, false) : 0;
	size_t length = strnlen(to, moved);

	return length < moved ? length : -1;
}
