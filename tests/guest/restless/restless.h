/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The random kernel's victim. It does a little of everything with canaries close by, and checks
 * only what DESC guarantees: Linux may fail a call, lie within bounds, or end it at any time.
 */
#ifndef RESTLESS_H
#define RESTLESS_H

#include "../hints.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PAGE 4096L
#define WORDS_IN_PAGE (PAGE / 8)

#define guaranteed(condition) \
	((condition) ?        \
		 0 :          \
		 syscall(SYS_lseek, HINT_FD, __LINE__ << 8 | __FILE_NAME__[0], WRONG_ANSWER))

/* Worked out at run time, as Linux has the program's file. */
extern unsigned long canary;

/* While it is set, a fault in this thread goes there. At other times a fault ends the program. */
extern __thread sigjmp_buf *on_fault;

/* memory.c */
void keep_secrets(void), check_secrets(void), use_fresh_memory(void), share_a_buffer(void),
	write_read_only(void), protect_from_thread(void);
/* others.c */
void hold_registers(void), divide(void), call_unknown(void), draw_random(void), join_thread(void),
	swap_handler(void), catch_signals(void);
/* identity.c */
void check_start(char *argv[]), map_files(void);

#endif
