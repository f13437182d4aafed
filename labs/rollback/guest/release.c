// SPDX-License-Identifier: BSD-2-Clause
/*
 * Manifests for a static program, as backend/src/attestation/manifest.ts would write them. They
 * are made in the guest because the program is the student's, and the owner's key is this boot's.
 */
#include "release.h"

#include <elf.h>
#include <sys/param.h>
#include <sys/stat.h>

#define MOST_PAGES 1024
#define STRINGS_ROOM 256

static union {
	struct desc_manifest head;
	char room[sizeof(struct desc_manifest) + MOST_PAGES * sizeof(struct desc_hash) +
		  STRINGS_ROOM];
} manifest;

static struct desc_hash hash_of(const void *bytes, size_t size)
{
	struct desc_hash halves[2];

	crypto_generichash((unsigned char *)halves, sizeof(halves), bytes, size, NULL, 0);
	return halves[0];
}

static void add_segment(const char *file, size_t file_size, const Elf64_Phdr *load)
{
	struct desc_manifest *head = &manifest.head;
	struct desc_hash *hashes = (struct desc_hash *)desc_manifest_hashes(head);
	const size_t start = load->p_vaddr & -PAGE, filled = load->p_offset + load->p_filesz;
	/* The rest of the last page shows more of the file, unless zeros go on from there. */
	const bool zeroed = load->p_memsz > load->p_filesz && load->p_flags & PF_W;
	const size_t end = MIN(zeroed ? filled : roundup(filled, PAGE), file_size);
	struct desc_segment segment = {
		.offset = start,
		.size = roundup(load->p_vaddr + load->p_memsz, PAGE) - start,
		.perms = PROT_READ | (load->p_flags & PF_W ? PROT_WRITE : 0) |
			 (load->p_flags & PF_X ? PROT_EXEC : 0),
		.first_hash = head->hash_count,
	};

	for (size_t at = load->p_offset & -PAGE; at < end; at += PAGE, segment.hashed_pages++) {
		char page[PAGE] = { 0 };

		if (head->hash_count == MOST_PAGES)
			errx(1, "the service is larger than %d pages", MOST_PAGES);
		memcpy(page, file + at, MIN(PAGE, end - at));
		hashes[head->hash_count++] = hash_of(page, PAGE);
	}
	if (head->segment_count == DESC_MAX_SEGMENTS)
		errx(1, "the service has too many segments");
	if (!load->p_offset)
		head->headers = load->p_vaddr + ((const Elf64_Ehdr *)file)->e_phoff;
	head->segments[head->segment_count++] = segment;
}

static void measure(const char *program)
{
	int fd = open(program, O_RDONLY);
	const Elf64_Ehdr *elf;
	const Elf64_Phdr *headers;
	struct stat status;
	char *file;

	if (fd < 0 || fstat(fd, &status) ||
	    (file = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0)) == MAP_FAILED)
		err(1, "%s", program);
	elf = (const Elf64_Ehdr *)file;
	headers = (const Elf64_Phdr *)(file + elf->e_phoff);
	manifest.head = (struct desc_manifest){ DESC_MANIFEST_MAGIC, .entry = elf->e_entry,
						.header_count = elf->e_phnum, .argument_count = 3 };
	for (int i = 0; i < elf->e_phnum; i++)
		if (headers[i].p_type == PT_LOAD)
			add_segment(file, status.st_size, &headers[i]);
	munmap(file, status.st_size);
	close(fd);
}

static void write_file(int release, const char *ending, const void *bytes, size_t size)
{
	char name[32];
	int fd;

	snprintf(name, sizeof(name), "%d.%s", release, ending);
	fd = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
	if (fd < 0 || write(fd, bytes, size) != (ssize_t)size || close(fd))
		err(1, "%s", name);
}

void publish(const char *program, const unsigned char owner_key[KEY_SIZE], char *names[], int count,
	     struct desc_hash identities[])
{
	char owner[2 * KEY_SIZE + 1], command[STRINGS_ROOM], *strings;

	measure(program);
	strings = (char *)desc_manifest_strings(&manifest.head);
	spell(owner, owner_key, KEY_SIZE);
	for (int release = 0; release < count; release++) {
		size_t size = snprintf(command, sizeof(command), "%.63s %s %.31s ", program, owner,
				       names[release]);

		write_file(release, "command", command, size);
		for (size_t i = 0; i < size; i++)
			strings[i] = command[i] == ' ' ? 0 : command[i];
		manifest.head.strings_size = size;
		size = desc_manifest_size(&manifest.head);
		write_file(release, "manifest", &manifest, size);
		identities[release] = hash_of(&manifest, size);
	}
}
