/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * Makes each row of the system call table succeed. What it prints must be the same in an enclave
 * and in a plain process, and at the end it lists the rows that it missed.
 */
#ifndef CALLS_H
#define CALLS_H

#include "../programs/check.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <time.h>

#define PADDED(ignored, a, b, c, d, e, f, ...)                                   \
	(long[])                                                                 \
	{                                                                        \
		(long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f) \
	}
#define ARGUMENTS(...) PADDED(0, ##__VA_ARGS__, 0, 0, 0, 0, 0, 0)

/* Each ends the program if the call fails. The second is for a result that differs in each run. */
#define call(name, ...) \
	shown(#name, succeed(SYS_##name, ARGUMENTS(__VA_ARGS__), __FILE__, __LINE__))
#define quietly(name, ...) succeed(SYS_##name, ARGUMENTS(__VA_ARGS__), __FILE__, __LINE__)
/* For a call that the C library made, or that never returns 0. */
#define count_as_made(name, ...) mark_row(SYS_##name, ARGUMENTS(__VA_ARGS__))

#define show(object) show_bytes(#object, &(object), sizeof(object))

long succeed(long number, const long arguments[6], const char *file, int line);
void mark_row(long number, const long arguments[6]);
long shown(const char *name, long result);
void show_bytes(const char *name, const void *bytes, size_t size);

/* A buffer at an odd address. Printing it shows what was written, beside it too, and refills it. */
extern char *const out;
void show_out(void);

#define MILLISECONDS(count) (&(struct timespec){ .tv_nsec = (count) * 1000000 })

void read_and_write(void), use_descriptors(void), use_terminal(void), use_files(void),
	use_attributes(void), wait_for_events(void), use_sockets(void), use_memory(void),
	use_threads(void), use_scheduler(void), use_signals(void), use_time(void),
	use_process(void), use_credentials(void);

#endif
