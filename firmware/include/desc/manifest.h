/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * A manifest: all that an enclave may start with and load. Its hash is the enclave's identity.
 * backend/src/attestation/manifest.ts writes one, as these parts in a row:
 *
 *   struct desc_manifest
 *   struct desc_file    for each file that the program may map
 *   struct desc_hash    for each page of the segments and of those files
 *   the arguments and then the environment, each string ending in NUL
 */
#pragma once

#define DESC_MANIFEST_MAGIC "DESC manifest 1"

/* Enough for 8 GiB of files. */
#define DESC_MANIFEST_MAX_SIZE (64UL << 20)
#define DESC_MAX_SEGMENTS 16

/* The stack's size would otherwise be Linux's choice. */
#define DESC_MEASURED_STACK_SIZE (8UL << 20)

/* The first half of a BLAKE2b-512. */
struct desc_hash {
	unsigned char bytes[32];
};

/* Memory that exec sets up. Addresses count from the load address of the program or its loader. */
struct desc_segment {
	unsigned long in_loader, offset, size, perms;
	unsigned long first_hash, hashed_pages; /* the pages after these are zero */
};

struct desc_file {
	char name[256]; /* without its folder */
	unsigned long size, first_hash;
	/* A loader read()s this much of a library, to learn how to map it. */
	unsigned char head[1024];
};

struct desc_manifest {
	char magic[16];
	unsigned long movable; /* if not, the program's load address is 0 */
	unsigned long entry, headers, header_count; /* of the program's ELF file */
	unsigned long has_loader, loader_entry;
	unsigned long argument_count, variable_count, strings_size;
	unsigned long segment_count, file_count, hash_count;
	struct desc_segment segments[DESC_MAX_SEGMENTS];
	struct desc_file files[];
};

static inline const struct desc_hash *desc_manifest_hashes(const struct desc_manifest *manifest)
{
	return (const struct desc_hash *)(manifest->files + manifest->file_count);
}

static inline const char *desc_manifest_strings(const struct desc_manifest *manifest)
{
	return (const char *)(desc_manifest_hashes(manifest) + manifest->hash_count);
}

/* The size that its header claims, or 0 if that is no header. */
static inline unsigned long desc_manifest_size(const struct desc_manifest *manifest)
{
	for (unsigned int i = 0; i < sizeof(manifest->magic); i++)
		if (manifest->magic[i] != DESC_MANIFEST_MAGIC[i])
			return 0;
	if ((manifest->file_count | manifest->hash_count | manifest->strings_size) >=
	    DESC_MANIFEST_MAX_SIZE)
		return 0;
	return sizeof(*manifest) + manifest->file_count * sizeof(struct desc_file) +
	       manifest->hash_count * sizeof(struct desc_hash) + manifest->strings_size;
}
