// SPDX-License-Identifier: BSD-2-Clause
/*
 * Keeps the manifest, and holds memory against it. Linux may hand over any manifest at all: the
 * identity is its hash, so another manifest is just another enclave, which nobody trusts.
 */
#include "manifest.h"
#include "address-space.h"
#include "crypto.h"
#include "pool.h"
#include "trace.h"

static struct desc_hash hash_of(const void *bytes, ulong size)
{
	struct desc_hash halves[2];

	crypto_generichash_blake2b(halves, sizeof(halves), bytes, size, NULL, 0);
	return halves[0];
}

long manifest_add_page(struct enclave *enclave, ulong pa, ulong source)
{
	if (enclave->started || enclave->manifest_room >= DESC_MANIFEST_MAX_SIZE ||
	    (enclave->manifest && pa != (ulong)enclave->manifest + enclave->manifest_room) ||
	    !is_ordinary_memory(source, PAGE) || !pool_claim(pa, PAGE))
		return DESC_INVALID;
	copy_bytes((void *)pa, (const void *)source, PAGE);
	enclave->manifest = enclave->manifest ?: (const struct desc_manifest *)pa;
	enclave->manifest_room += PAGE;
	return 0;
}

static bool indexes_are_inside(const struct desc_manifest *manifest)
{
	bool inside = true;

	for (ulong i = 0; i < manifest->segment_count; i++)
		inside &= within(manifest->segments[i].first_hash,
				 manifest->segments[i].hashed_pages, 0, manifest->hash_count);
	for (ulong i = 0; i < manifest->file_count; i++)
		inside &= within(manifest->files[i].first_hash,
				 whole_pages(manifest->files[i].size) / PAGE, 0,
				 manifest->hash_count);
	return inside;
}

bool manifest_adopt(struct enclave *enclave)
{
	const struct desc_manifest *manifest = enclave->manifest;
	ulong size = desc_manifest_size(manifest);

	if (!size || size > enclave->manifest_room || manifest->segment_count > DESC_MAX_SEGMENTS ||
	    !indexes_are_inside(manifest))
		return false;
	enclave->identity = hash_of(manifest, size);
	trace_identity(enclave);
	return true;
}

static bool page_matches(ulong pa, const struct desc_hash *expected)
{
	/* defence G12-pages { */
	struct desc_hash found = hash_of((const void *)pa, PAGE);

	if (sbi_memcmp(&found, expected, sizeof(found)))
		return false;
	/* } */
	return true;
}

bool manifest_accept(struct enclave *enclave, struct region range, ulong first_hash,
		     ulong hashed_pages)
{
	const struct desc_hash *hashes = desc_manifest_hashes(enclave->manifest) + first_hash;
	ulong page = 0;
	struct span span;

	if (!user_pages(range.va, range.size) || !regions_have_room(&enclave->regions))
		return false;
	span = regions_isolate(&enclave->regions, range.va, range.size);
	for_each_region(region, span) {
		ulong pages = region->size / PAGE;
		ulong hashed = MIN(pages, hashed_pages - MIN(page, hashed_pages));

		if (region->va != range.va + page * PAGE ||
		    region->perms != (range.perms | LOADING) || (hashed && region->pa == UNBACKED))
			return false;
		for (ulong i = 0; i < hashed; i++)
			if (!page_matches(region->pa + i * PAGE, &hashes[page + i]))
				return false;
		if (region->pa != UNBACKED)
			zero_pages(region->pa + hashed * PAGE, (pages - hashed) * PAGE);
		page += pages;
	}
	if (page != range.size / PAGE)
		return false;
	space_seal(enclave, range.va, range.size);
	return true;
}
