// SPDX-License-Identifier: BSD-2-Clause
/* Buffers of every awkward size and place. An honest Linux must never touch a byte beside one. */
#include "check.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>

static void every_alignment(void)
{
	static const int sizes[] = { 1, 7, 8, 70, 71, 72, 79, 200, 4097 };
	char *from = map(2 * PAGE), *to = map(3 * PAGE);
	int file = open("/tmp/buffers", O_RDWR | O_CREAT, 0600), ends[2];

	check(!pipe(ends));
	for (int i = 0; i < 2 * PAGE; i++)
		from[i] = 1 + i % 251;
	for (unsigned int i = 0; i < sizeof(sizes) / sizeof(*sizes); i++) {
		for (int offset = 0; offset < 64; offset++) {
			char *source = from + offset % 8, *copy = to + PAGE - 8 + offset / 8;
			int size = sizes[i];

			memset(to, 0, 3 * PAGE);
			check(pwrite(file, source, size, offset / 8) == size);
			check(pread(file, copy, size, offset / 8) == size);
			check(!memcmp(source, copy, size) && !copy[-1] && !copy[size]);
			check(write(ends[1], source, size) == size &&
			      read(ends[0], copy, size) == size);
		}
	}
}

static void paths_at_every_alignment(void)
{
	char *page = map(2 * PAGE);
	struct stat status;

	check(!munmap(page + PAGE, PAGE));
	for (int back = 5; back < 30; back++)
		check(!stat(strcpy(page + PAGE - back, "/tmp"), &status));
	memset(page, '/', PAGE);
	check(stat(page, &status) && errno == ENAMETOOLONG);
}

static void into_untouched_memory(void)
{
	char *fresh = map(16 * MIB);
	int file = open("/tmp/large", O_RDWR | O_CREAT, 0600);

	check(pwrite(file, "end", 3, 16 * MIB - 10) == 3);
	check(read(file, fresh + 3, 16 * MIB - 3) == 16 * MIB - 7);
	check(!strcmp(fresh + 16 * MIB - 7, "end") && !unlink("/tmp/large"));
}

static void longest_vector(void)
{
	static struct iovec vector[1025];
	char *from = map(PAGE), *to = map(PAGE);
	int ends[2];

	check(!pipe(ends));
	for (int i = 0; i < 1024; i++) {
		from[3 * i] = i;
		vector[i] = (struct iovec){ from + 3 * i, 1 };
	}
	check(writev(ends[1], vector, 1024) == 1024 && read(ends[0], to, PAGE) == 1024);
	check(to[1023] == (char)1023);
	check(writev(ends[1], vector, 1025) < 0 && errno == EINVAL);
}

static void bad_pointers(void)
{
	char *closed = map(PAGE), *volatile nowhere = NULL;
	int zero = open("/dev/zero", O_RDONLY);

	check(!mprotect(closed, PAGE, PROT_READ));
	check(read(zero, closed, 1) < 0 && errno == EFAULT);
	check(read(zero, nowhere, 1) < 0 && errno == EFAULT);
	check(open(nowhere, O_RDONLY) < 0 && errno == EFAULT);
	check(readv(zero, (struct iovec *)nowhere, 1) < 0 && errno == EFAULT);
}

int main(void)
{
	run(every_alignment);
	run(paths_at_every_alignment);
	run(into_untouched_memory);
	run(longest_vector);
	run(bad_pointers);
}
