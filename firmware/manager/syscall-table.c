// SPDX-License-Identifier: BSD-2-Clause
/* Turns syscall-table.def into rows, and finds a call's row. */
#include "syscall.h"

#include <asm/ioctls.h>
#include <asm/stat.h>
#include <asm/statfs.h>
#include <asm/termios.h>
#include <asm/unistd.h>
#include <desc/attestation.h>
#include <linux/errno.h>
#include <linux/eventpoll.h>
#include <linux/futex.h>
#include <linux/mman.h>
#include <linux/poll.h>
#include <linux/prctl.h>
#include <linux/resource.h>
#include <linux/signal.h>
#include <linux/sockios.h>
#include <linux/stat.h>
#include <linux/sysinfo.h>
#include <linux/time.h>
#include <linux/times.h>
#include <linux/utsname.h>

/* The socket headers need a C library. */
#define MSG_TRUNC 0x20
struct ifreq {
	char name[16], value[24];
};

#define HIDDEN { ARG_HIDDEN }
#define VALUE { ARG_VALUE }
#define STRING { ARG_STRING, MAY_READ }
#define STRING_UP_TO(bytes) { ARG_STRING, MAY_READ, .size = bytes }
#define ONE(perms, type) { ARG_FIXED, perms, .size = sizeof(type) }
#define ARRAY(perms, type, count) { ARG_ARRAY, perms, count, sizeof(type) }
#define BYTES(perms, count) ARRAY(perms, char, count)
#define BITS(perms, count) { ARG_BITS, perms, count }
#define SIZED(perms, size_pointer) { ARG_SIZED, perms, size_pointer }
#define VECTOR(perms, count) { ARG_VECTOR, perms, count }
#define MESSAGE(perms) { ARG_MESSAGE, perms }
#define POINTER_AND_SIZE(perms) { ARG_POINTER_AND_SIZE, perms }
#define INTERFACES(perms) { ARG_INTERFACES, perms }

#define IN MAY_READ
#define OUT MAY_WRITE
#define INOUT (MAY_READ | MAY_WRITE)

#define ZERO .result = { RESULT_ZERO }
#define INT .result = { RESULT_INT }
#define LONG .result = { RESULT_LONG }
#define UP_TO(index) .result = { RESULT_COUNT, index }
#define UP_TO_OR_QUERY(index) .result = { RESULT_COUNT_OR_QUERY, index }
#define TOTAL .result = { RESULT_TOTAL }
#define COMMIT(step) .commit = step
#define FIRST(step) .first = step
#define LAST(step) .last = step

#define WHEN(index, value) .when = { index, ~0U, value }
#define WHEN_BITS(index, mask, value) .when = { index, mask, value }

#define ARGS(...)                     \
	.arguments = { __VA_ARGS__ }, \
	.argument_count =             \
		sizeof((struct argument_rule[]){ __VA_ARGS__ }) / sizeof(struct argument_rule)

#define SECTION(title)
#define CALL(name, ...) { .number = __NR_##name, __VA_ARGS__ },
#define OTHERWISE(name, errno) { .number = __NR_##name, .first = refuse_by_row, .error = errno },

static enum outcome refuse_by_row(struct thread *thread)
{
	return refuse(thread, thread->call.row->error);
}

static const struct syscall rows[] = {
#include "syscall-table.def"
	{ .number = __NR_syscalls },
};

static const struct syscall *first_row[__NR_syscalls];

void syscall_table_init(void)
{
	for (const struct syscall *row = rows; row->number != __NR_syscalls; row++)
		first_row[row->number] = first_row[row->number] ?: row;
}

const struct syscall *syscall_row(const struct thread *thread)
{
	ulong number = thread->registers.x[A7];
	const struct syscall *row = number < __NR_syscalls ? first_row[number] : NULL;

	for (; row && row->number == number; row++)
		if ((argument(thread, row->when.index) & row->when.mask) == row->when.value)
			return row;
	return NULL;
}
