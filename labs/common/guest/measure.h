/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The manifest of a static program with no environment. ./desc manifest makes the same on the
 * host, where the checks never see a student's program.
 */
#ifndef MEASURE_H
#define MEASURE_H

#include "victim.h"

#include <desc/manifest.h>
#include <elf.h>
#include <fcntl.h>
#include <sodium/crypto_generichash.h>
#include <string.h>
#include <sys/param.h>

/* Enough for 32 MiB of program. */
#define MOST_HASHES 8192

static struct desc_manifest measured = { .magic = DESC_MANIFEST_MAGIC };
static struct desc_hash measured_pages[MOST_HASHES];

static struct desc_hash hash_of(const void *bytes, size_t size)
{
	struct desc_hash halves[2];

	crypto_generichash((unsigned char *)halves, sizeof(halves), bytes, size, NULL, 0);
	return halves[0];
}

static void add_segment(int file, const Elf64_Phdr *load)
{
	unsigned long start = load->p_offset & -PAGE, end = load->p_offset + load->p_filesz;
	struct desc_segment *segment = &measured.segments[measured.segment_count];
	/* The rest of the last page shows more of the file, unless the segment goes on as zeros. */
	bool zeroed = load->p_memsz > load->p_filesz && (load->p_flags & PF_W);

	if (measured.segment_count++ == DESC_MAX_SEGMENTS)
		errx(1, "the program has too many segments");
	segment->offset = load->p_vaddr & -PAGE;
	segment->size = roundup(load->p_vaddr + load->p_memsz, PAGE) - segment->offset;
	segment->perms = (load->p_flags & (PF_R | PF_W) ? PROT_READ : 0) |
			 (load->p_flags & PF_W ? PROT_WRITE : 0) |
			 (load->p_flags & PF_X ? PROT_EXEC : 0);
	segment->first_hash = measured.hash_count;
	for (unsigned long at = start; load->p_filesz && at < end; at += PAGE) {
		unsigned char page[PAGE] = { 0 };

		if (measured.hash_count == MOST_HASHES)
			errx(1, "the program is too large");
		if (pread(file, page, zeroed ? MIN(PAGE, end - at) : PAGE, at) < 0)
			err(1, "reading the program");
		measured_pages[measured.hash_count++] = hash_of(page, PAGE);
		segment->hashed_pages++;
	}
}

static void measure_program(const char *path)
{
	int file = open(path, O_RDONLY);
	Elf64_Ehdr elf;
	Elf64_Phdr part;

	if (read(file, &elf, sizeof(elf)) != sizeof(elf))
		err(1, "%s", path);
	measured.movable = elf.e_type == ET_DYN;
	measured.entry = elf.e_entry;
	measured.header_count = elf.e_phnum;
	for (int i = 0; i < elf.e_phnum; i++) {
		if (pread(file, &part, sizeof(part), elf.e_phoff + i * sizeof(part)) !=
		    sizeof(part))
			errx(1, "%s is cut short", path);
		if (part.p_type != PT_LOAD)
			continue;
		if (elf.e_phoff - part.p_offset < part.p_filesz)
			measured.headers = part.p_vaddr + elf.e_phoff - part.p_offset;
		add_segment(file, &part);
	}
	close(file);
}

/* For the program that was measured, with those arguments. Returns its identity. */
static struct desc_hash write_manifest(const char *path, int argc, const char *const argv[])
{
	int file = creat(path, 0600);
	struct desc_hash identity;
	char *manifest, *end;
	size_t size;

	measured.argument_count = argc;
	measured.strings_size = 0;
	for (int i = 0; i < argc; i++)
		measured.strings_size += strlen(argv[i]) + 1;
	size = desc_manifest_size(&measured);
	manifest = malloc(size);
	if (!manifest)
		err(1, "making the manifest");
	end = mempcpy(manifest, &measured, sizeof(measured));
	end = mempcpy(end, measured_pages, measured.hash_count * sizeof(*measured_pages));
	for (int i = 0; i < argc; i++)
		end = stpcpy(end, argv[i]) + 1;
	if (write(file, manifest, size) != (ssize_t)size || close(file))
		err(1, "%s", path);
	identity = hash_of(manifest, size);
	free(manifest);
	return identity;
}

#endif
