// SPDX-License-Identifier: BSD-2-Clause
/*
 * A measured enclave maps only the files that its manifest lists (G12). Hashing the pages is not
 * enough: a loader opens a library and read()s its headers, and those decide where each page goes
 * and which bytes it takes for relocations. So we follow it from the open to the mmap.
 */
#include "enclave-memory.h"
#include "manifest.h"
#include "syscall.h"

#include <asm/unistd.h>
#include <linux/limits.h>

#define for_each_file(file, first, manifest)       \
	for (const struct desc_file *file = first; \
	     file != (manifest)->files + (manifest)->file_count; file++)

const struct desc_file *measured_file(const struct thread *thread, ulong fd)
{
	return (u32)fd == thread->opened.fd ? thread->opened.file : NULL;
}

static bool succeeded(const struct thread *thread)
{
	return thread->call.decided && !is_error(thread->call.result);
}

/* The folder does not count: a loader tries several, and a library is what its hashes say. */
static bool read_last_name(struct enclave *enclave, ulong path, char *name, ulong room)
{
	ulong end = path + enclave_string_size(enclave, path, PATH_MAX), start = end;
	char byte = 0;

	while (start > path && read_enclave(enclave, start - 1, &byte, 1) && byte != '/')
		start--;
	return end - start <= room && read_enclave(enclave, start, name, end - start);
}

void measured_note_open(struct thread *thread)
{
	const struct desc_manifest *manifest = thread->enclave->manifest;
	char name[sizeof(manifest->files->name)];

	if (!manifest || !succeeded(thread))
		return;
	thread->opened = (struct opened){ .fd = thread->call.result };
	sbi_memset(name, 0, sizeof(name));
	if (!read_last_name(thread->enclave, argument(thread, 1), name, sizeof(name)))
		return;
	for_each_file(file, manifest->files, manifest)
		if (!thread->opened.file && !sbi_strncmp(file->name, name, sizeof(name)))
			thread->opened.file = file;
}

/* Did this read return all that it should of @file, as far as the manifest has its bytes? */
static bool read_is_true(struct thread *thread, const struct desc_file *file, ulong offset)
{
	/* defence G12-headers { */
	ulong size = MIN(argument(thread, 2), file->size - MIN(offset, file->size));
	ulong known = offset ? size : MIN(size, sizeof(file->head));

	if (thread->call.result != size || !within(offset, known, 0, sizeof(file->head)) ||
	    !enclave_holds(thread->enclave, argument(thread, 1), file->head + offset, known))
		return false;
	/* } */
	return true;
}

/* After a false read the file is no longer a listed one, so mapping it will fail. */
void measured_check_read(struct thread *thread)
{
	const struct desc_file *named = measured_file(thread, argument(thread, 0));
	struct opened *opened = &thread->opened;

	if (!named || !succeeded(thread))
		return;
	if (thread->call.row->number == __NR_pread64) {
		opened->file = read_is_true(thread, named, argument(thread, 3)) ? named : NULL;
	} else if (!opened->was_read) {
		/* Of several files with one name, the headers tell which this is. */
		opened->file = NULL;
		opened->was_read = true;
		for_each_file(file, named, thread->enclave->manifest)
			if (!opened->file &&
			    !sbi_strncmp(file->name, named->name, sizeof(file->name)) &&
			    read_is_true(thread, file, 0))
				opened->file = file;
	}
}

void measured_note_close(struct thread *thread)
{
	if (measured_file(thread, argument(thread, 0)))
		thread->opened.file = NULL;
}
