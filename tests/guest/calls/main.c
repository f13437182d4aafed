// SPDX-License-Identifier: BSD-2-Clause
/* Keeps count of the rows, which it takes from the Manager's own table. */
#include "calls.h"

#include <asm/ioctls.h>
#include <asm/termbits.h>
#include <desc/attestation.h>
#include <linux/futex.h>
#include <linux/sockios.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>

#pragma GCC diagnostic ignored "-Woverride-init"
#define IGNORED .made = false
#define ZERO IGNORED
#define INT IGNORED
#define LONG IGNORED
#define TOTAL IGNORED
#define UP_TO(...) IGNORED
#define UP_TO_OR_QUERY(...) IGNORED
#define ARGS(...) IGNORED
#define FIRST(...) IGNORED
#define COMMIT(...) IGNORED
#define LAST(...) IGNORED
#define WHEN(index, value) WHEN_BITS(index, ~0U, value)
#define WHEN_BITS(index, mask, value) .when = { index, mask, value }
#define SECTION(title)
#define OTHERWISE(name, error)
#define CALL(name, ...) { __NR_##name, #name, __LINE__, __VA_ARGS__ },

static struct row {
	long number;
	const char *name;
	int line;
	struct {
		unsigned int index, mask, value;
	} when;
	bool made;
} rows[] = {
#include "syscall-table.def"
	{ .name = NULL },
};

static char margins[80] __attribute__((aligned(8)));
char *const out = margins + 3;

void mark_row(long number, const long arguments[6])
{
	struct row *row = rows;

	for (; row->name; row++)
		if (row->number == number &&
		    (arguments[row->when.index] & row->when.mask) == row->when.value)
			break;
	row->made = true;
}

long succeed(long number, const long a[6], const char *file, int line)
{
	long result = syscall(number, a[0], a[1], a[2], a[3], a[4], a[5]);

	if (result == -1) {
		printf("%s:%d: %m\n", file, line);
		exit(1);
	}
	mark_row(number, a);
	return result;
}

long shown(const char *name, long result)
{
	printf("%s = %ld\n", name, result);
	return result;
}

void show_bytes(const char *name, const void *bytes, size_t size)
{
	printf("%s: ", name);
	for (size_t i = 0; i < size; i++)
		printf("%02x", ((const unsigned char *)bytes)[i]);
	putchar('\n');
}

void show_out(void)
{
	show(margins);
	memset(margins, 0xaa, sizeof(margins));
}

/* It needs two children, and a folder of its own. */
int main(int argc, char *argv[])
{
	check(!mkdir(argv[1], 0700) && !chdir(argv[1]));
	show_out();
	run(use_process);
	run(read_and_write);
	run(use_descriptors);
	run(use_terminal);
	run(use_files);
	run(use_attributes);
	run(wait_for_events);
	run(use_sockets);
	run(use_memory);
	run(use_threads);
	run(use_scheduler);
	run(use_signals);
	run(use_time);
	run(use_credentials);

	count_as_made(exit_group);
	for (struct row *row = rows; row->name; row++)
		if (!row->made)
			printf("missed %s\n", row->name);
}
