/* SPDX-License-Identifier: BSD-2-Clause */
/* The hostile kernel's victim: victim SCENE. Each scene prints what an honest run would. */
#ifndef VICTIM_H
#define VICTIM_H

#include "../hints.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PAGE 4096

struct scene {
	const char *name;
	void (*play)(void);
};

/* The linker gathers these. */
#define SCENE(function)                                                             \
	static void function(void);                                                 \
	static const struct scene scene_##function                                  \
		__attribute__((used, section("scenes"))) = { #function, function }; \
	static void function(void)

/* Two neighbouring pages of one region, at the same addresses in every victim. */
extern volatile unsigned long pages[2][PAGE / 8];
#define secret (pages[0])
#define public (pages[1])

static inline void hint(enum hint hint, const volatile void *address)
{
	syscall(SYS_lseek, HINT_FD, address, hint);
}

static inline volatile unsigned long *new_pages(int count)
{
	return mmap(NULL, count * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void keep_secret(volatile unsigned long *where);
void attack_on(const volatile void *target);
void empty_the_caches(void);
void run_on_hart(int hart);
/* Tells the test's script that this victim has come so far, and waits for its word. */
void meet_script(void);

#endif
