// SPDX-License-Identifier: BSD-2-Clause
/*
 * measure FILE PROGRAM [ARG...]: writes the manifest of a static program, with no environment, and
 * prints its identity. ./desc manifest does that on the host, but the checks never see the
 * student's program there.
 */
#include "statements.h"

#include <desc/manifest.h>
#include <elf.h>
#include <sys/param.h>
#include <sys/stat.h>

/* Enough for 32 MiB of program. */
#define MOST_HASHES 8192

static struct desc_manifest header = { .magic = DESC_MANIFEST_MAGIC };
static struct desc_hash hashes[MOST_HASHES];

static struct desc_hash hash_of(const void *bytes, size_t size)
{
	struct desc_hash halves[2];

	crypto_generichash((unsigned char *)halves, sizeof(halves), bytes, size, NULL, 0);
	return halves[0];
}

static void add_segment(int file, const Elf64_Phdr *load)
{
	unsigned long start = load->p_offset & -PAGE, end = load->p_offset + load->p_filesz;
	struct desc_segment *segment = &header.segments[header.segment_count];
	/* The rest of the last page shows more of the file, unless the segment goes on as zeros. */
	bool zeroed = load->p_memsz > load->p_filesz && (load->p_flags & PF_W);

	if (header.segment_count++ == DESC_MAX_SEGMENTS)
		errx(1, "the program has too many segments");
	segment->offset = load->p_vaddr & -PAGE;
	segment->size = roundup(load->p_vaddr + load->p_memsz, PAGE) - segment->offset;
	segment->perms = (load->p_flags & (PF_R | PF_W) ? PROT_READ : 0) |
			 (load->p_flags & PF_W ? PROT_WRITE : 0) |
			 (load->p_flags & PF_X ? PROT_EXEC : 0);
	segment->first_hash = header.hash_count;
	for (unsigned long at = start; load->p_filesz && at < end; at += PAGE) {
		unsigned char page[PAGE] = { 0 };

		if (header.hash_count == MOST_HASHES)
			errx(1, "the program is too large");
		if (pread(file, page, zeroed ? MIN(PAGE, end - at) : PAGE, at) < 0)
			err(1, "reading the program");
		hashes[header.hash_count++] = hash_of(page, PAGE);
		segment->hashed_pages++;
	}
}

static void add_program(const char *path)
{
	int file = open(path, O_RDONLY);
	Elf64_Ehdr elf;
	Elf64_Phdr part;

	if (read(file, &elf, sizeof(elf)) != sizeof(elf))
		err(1, "%s", path);
	header.movable = elf.e_type == ET_DYN;
	header.entry = elf.e_entry;
	header.header_count = elf.e_phnum;
	for (int i = 0; i < elf.e_phnum; i++) {
		if (pread(file, &part, sizeof(part), elf.e_phoff + i * sizeof(part)) !=
		    sizeof(part))
			errx(1, "%s is cut short", path);
		if (part.p_type != PT_LOAD)
			continue;
		if (elf.e_phoff - part.p_offset < part.p_filesz)
			header.headers = part.p_vaddr + elf.e_phoff - part.p_offset;
		add_segment(file, &part);
	}
}

int main(int argc, char *argv[])
{
	char *manifest, *end, text[65];
	size_t size;

	if (argc < 3)
		errx(2, "usage: measure FILE PROGRAM [ARG...]");
	add_program(argv[2]);
	header.argument_count = argc - 2;
	for (int i = 2; i < argc; i++)
		header.strings_size += strlen(argv[i]) + 1;

	size = desc_manifest_size(&header);
	manifest = malloc(size);
	if (!manifest)
		err(1, "making the manifest");
	end = mempcpy(manifest, &header, sizeof(header));
	end = mempcpy(end, hashes, header.hash_count * sizeof(*hashes));
	for (int i = 2; i < argc; i++)
		end = stpcpy(end, argv[i]) + 1;
	if (write(creat(argv[1], 0600), manifest, size) != (ssize_t)size)
		err(1, "%s", argv[1]);
	return say("%s\n", spell(text, hash_of(manifest, size).bytes, sizeof(bytes32))) < 0;
}
