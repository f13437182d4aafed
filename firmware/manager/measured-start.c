// SPDX-License-Identifier: BSD-2-Clause
/* The start of a measured enclave (G12). Linux chooses the addresses, and the manifest all else. */
#include "address-space.h"
#include "enclave-memory.h"
#include "first-stack.h"
#include "manifest.h"
#include "random.h"

#include <linux/auxvec.h>
#include <linux/elf.h>

/* Linux could put the program's data right below the stack, for a deep call to run into. */
#define STACK_GUARD_SIZE (16 * PAGE)

#define EXTENSION(letter) (1UL << ((letter) - 'A'))
#define RV64GC                                                                                \
	(EXTENSION('I') | EXTENSION('M') | EXTENSION('A') | EXTENSION('F') | EXTENSION('D') | \
	 EXTENSION('C'))

struct start {
	ulong sp, stack_top;
	ulong auxiliary, auxiliary_end, strings; /* the parts of the first stack, upwards */
	ulong program, loader; /* their load addresses */
};

static bool accept_stack(struct enclave *enclave, struct start *start)
{
	const ulong perms = MAY_READ | MAY_WRITE, used = page_of(start->sp);
	struct region unused = { used - DESC_MEASURED_STACK_SIZE, DESC_MEASURED_STACK_SIZE,
				 .perms = perms };
	ulong size = regions_reach(&enclave->regions, used, USER_END, perms | LOADING);

	if (!size || start->sp % 16 || !manifest_accept(enclave, unused, 0, 0) ||
	    !regions_have_room(&enclave->regions) || first_unbacked_page(enclave, used, size))
		return false;
	space_protect(enclave, unused.va, STACK_GUARD_SIZE, 0);
	space_protect(enclave, used, size, perms);
	space_seal(enclave, used, size);
	sbi_memset((void *)region_pa(regions_find(&enclave->regions, used), used), 0,
		   start->sp - used);
	start->stack_top = used + size;
	return true;
}

static bool next_word_is(struct enclave *enclave, ulong *va, ulong expected)
{
	*va += sizeof(expected);
	return enclave_holds(enclave, *va - sizeof(expected), &expected, sizeof(expected));
}

/* The arguments and the environment: two lists of pointers, to the manifest's strings in a row. */
static bool strings_match(struct enclave *enclave, const struct start *start)
{
	/* defence G12-arguments { */
	const struct desc_manifest *manifest = enclave->manifest;
	const ulong counts[] = { manifest->argument_count, manifest->variable_count };
	const char *strings = desc_manifest_strings(manifest);
	ulong va = start->sp, offset = 0;

	if (!next_word_is(enclave, &va, manifest->argument_count) ||
	    !within(start->strings, manifest->strings_size, start->auxiliary_end,
		    start->stack_top) ||
	    !enclave_holds(enclave, start->strings, strings, manifest->strings_size))
		return false;
	for (ulong list = 0; list < array_size(counts); list++) {
		for (ulong i = 0; i < counts[list]; i++) {
			if (offset >= manifest->strings_size ||
			    !next_word_is(enclave, &va, start->strings + offset))
				return false;
			offset +=
				sbi_strnlen(strings + offset, manifest->strings_size - offset) + 1;
		}
		if (!next_word_is(enclave, &va, 0))
			return false;
	}
	/* } */
	return true;
}

/* The auxiliary vector is where Linux says what the load addresses are. */
static bool find_parts(struct enclave *enclave, struct start *start)
{
	struct auxiliary entry = { AT_IGNORE };

	start->auxiliary = start->auxiliary_end = first_stack_auxiliary(enclave, start->sp);
	for (; entry.type != AT_NULL; start->auxiliary_end += sizeof(entry)) {
		if (!read_enclave(enclave, start->auxiliary_end, &entry, sizeof(entry)))
			return false;
		if (entry.type == AT_PHDR && enclave->manifest->movable)
			start->program = entry.value - enclave->manifest->headers;
		if (entry.type == AT_BASE && enclave->manifest->has_loader)
			start->loader = entry.value;
	}
	return read_enclave(enclave, start->sp + sizeof(ulong), &start->strings, sizeof(ulong));
}

/* The C library trusts each entry, so none of Linux's stays. */
static bool replace_auxiliary(struct enclave *enclave, const struct start *start)
{
	/* defence G12-auxiliary { */
	const struct desc_manifest *manifest = enclave->manifest;
	const ulong random_bytes = start->auxiliary_end - FIRST_RANDOM_SIZE;
	const struct auxiliary vector[] = {
		{ AT_PHDR, start->program + manifest->headers },
		{ AT_PHENT, sizeof(Elf64_Phdr) },
		{ AT_PHNUM, manifest->header_count },
		{ AT_ENTRY, start->program + manifest->entry },
		{ AT_BASE, start->loader },
		{ AT_PAGESZ, PAGE },
		{ AT_HWCAP, RV64GC },
		{ AT_CLKTCK, 100 },
		{ AT_SECURE, 0 },
		{ AT_EXECFN, start->strings },
		{ AT_RANDOM, random_bytes },
		{ AT_NULL },
	};

	if (!within(start->auxiliary, sizeof(vector), start->sp, random_bytes))
		return false;
	write_enclave(enclave, start->auxiliary, vector, sizeof(vector));
	random_fill(enclave, random_bytes, FIRST_RANDOM_SIZE);
	/* } */
	return true;
}

static bool accept_segments(struct enclave *enclave, const struct start *start)
{
	for (ulong i = 0; i < enclave->manifest->segment_count; i++) {
		const struct desc_segment *segment = &enclave->manifest->segments[i];
		ulong base = segment->in_loader ? start->loader : start->program;
		struct region range = { base + segment->offset, segment->size,
					.perms = segment->perms };

		if (!manifest_accept(enclave, range, segment->first_hash, segment->hashed_pages))
			return false;
	}
	return true;
}

/* Whatever else Linux has placed stays unsealed, and so closed to the program. */
enum desc_violation measured_start(struct enclave *enclave, ulong pc, ulong sp, ulong trampoline)
{
	const struct desc_manifest *manifest = enclave->manifest;
	struct region trampoline_page = { trampoline, PAGE, .perms = MAY_READ | MAY_EXECUTE };
	struct start start = { sp };

	if (!manifest_adopt(enclave))
		return DESC_VIOLATION_BAD_MANIFEST;
	if (!accept_stack(enclave, &start) || !find_parts(enclave, &start) ||
	    !strings_match(enclave, &start) || !replace_auxiliary(enclave, &start) ||
	    !manifest_accept(enclave, trampoline_page, 0, 0))
		return DESC_VIOLATION_BAD_START;
	if (!accept_segments(enclave, &start))
		return DESC_VIOLATION_WRONG_FILE;
	/* defence G12-entry { */
	if (pc != (manifest->has_loader ? start.loader + manifest->loader_entry :
					  start.program + manifest->entry))
		return DESC_VIOLATION_BAD_START;
	/* } */
	return DESC_VIOLATION_NONE;
}
