// SPDX-License-Identifier: GPL-2.0-only
/* Helps Linux to live with closed memory. None of this decides who may touch what. */
#include "driver.h"

#include <linux/uaccess.h>

bool desc_hardware_denies(struct page *page, size_t offset, size_t size, const void *data)
{
	phys_addr_t pa = page_to_phys(page);
	char *bytes = page_address(page) + offset;
	char piece[64];

	if (pa < desc_pool_start || pa >= desc_pool_end)
		return false;
	if (data)
		return copy_to_kernel_nofault(bytes, data, size);
	for (size_t done = 0; done < size; done += sizeof(piece))
		if (copy_from_kernel_nofault(piece, bytes + done, min(size - done, sizeof(piece))))
			return true;
	return false;
}

long desc_strnlen_user(const char __user *string, long count)
{
	for (long length = 0; length < count; length++) {
		char byte;

		if (get_user(byte, string + length))
			return 0;
		if (!byte)
			return length + 1;
	}
	return count + 1;
}
