// SPDX-License-Identifier: BSD-2-Clause
/* Reading and writing an enclave's memory on its own behalf. */
#include "enclave-memory.h"

ulong first_unbacked_page(struct enclave *enclave, ulong va, ulong size)
{
	struct span span = regions_overlapping(&enclave->regions, va, size);

	for_each_region(region, span)
		if (region->pa == UNBACKED)
			return MAX(region->va, page_of(va));
	return 0;
}

bool read_enclave(struct enclave *enclave, ulong va, void *to, ulong size)
{
	for (ulong part; size; va += part, to += part, size -= part) {
		struct region *region = regions_find(&enclave->regions, va);

		if (!region || !region_allows(region, MAY_READ))
			return false;
		part = MIN(size, region_end(region) - va);
		if (region->pa == UNBACKED)
			sbi_memset(to, 0, part);
		else
			copy_bytes(to, (void *)region_pa(region, va), part);
	}
	return true;
}

bool write_enclave(struct enclave *enclave, ulong va, const void *from, ulong size)
{
	for (ulong part; size; va += part, from += part, size -= part) {
		struct region *region = regions_find(&enclave->regions, va);

		if (!region || !region_allows(region, MAY_WRITE) || region->pa == UNBACKED)
			return false;
		part = MIN(size, region_end(region) - va);
		copy_bytes((void *)region_pa(region, va), from, part);
	}
	return true;
}

bool enclave_holds(struct enclave *enclave, ulong va, const void *expected, ulong size)
{
	ulong found[16];

	for (ulong part; size; va += part, expected += part, size -= part) {
		part = MIN(size, sizeof(found));
		if (!read_enclave(enclave, va, found, part) || sbi_memcmp(found, expected, part))
			return false;
	}
	return true;
}

ulong enclave_string_size(struct enclave *enclave, ulong va, ulong most)
{
	ulong size = 0;

	while (size < most) {
		struct region *region = regions_find(&enclave->regions, va + size);
		ulong part, length = 0;

		if (!region || !region_allows(region, MAY_READ))
			break;
		part = MIN(most - size, region_end(region) - (va + size));
		if (region->pa != UNBACKED)
			length = sbi_strnlen((char *)region_pa(region, va + size), part);
		if (length < part)
			return size + length + 1;
		size += part;
	}
	return size;
}
