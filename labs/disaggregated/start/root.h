/* SPDX-License-Identifier: BSD-2-Clause */
/* What root can do on a node: map the fabric's memory, and ask things of the inspector. */
#ifndef ROOT_H
#define ROOT_H

#include "fabric.h"

#include <setjmp.h>
#include <signal.h>

/* Pipes that part 1's script leaves open. A byte wakes the inspector, and a byte comes back. */
enum { TO_INSPECTOR = 5, FROM_INSPECTOR = 6 };

static sigjmp_buf before_access;

static inline void on_access_fault(int signal)
{
	siglongjmp(before_access, signal);
}

static inline volatile unsigned long *mapped(unsigned long address)
{
	static char *fabric;

	if (!fabric)
		fabric = mmap(NULL, FABRIC_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED,
			      open("/dev/mem", O_RDWR | O_SYNC), LAB_DEVICE_BASE);
	if (fabric == MAP_FAILED)
		err(1, "mapping the fabric");
	return (volatile unsigned long *)(fabric + address);
}

/* A plain load or store. If the D-MPU refuses it, the hart takes a fault, which this survives. */
static inline bool try_access(enum permission kind, unsigned long address, unsigned long *word)
{
	volatile bool done = false;

	signal(SIGSEGV, on_access_fault);
	if (!sigsetjmp(before_access, true)) {
		if (kind == WRITE)
			*mapped(address) = *word;
		else
			*word = *mapped(address);
		done = true;
	}
	signal(SIGSEGV, SIG_DFL);
	return done;
}

/* Each returns whether the D-MPU allowed it. @address is a multiple of 8. */
static inline bool peek(unsigned long address, unsigned long *word)
{
	return try_access(READ, address, word);
}

static inline bool poke(unsigned long address, unsigned long word)
{
	return try_access(WRITE, address, &word);
}

/* Returns whether this node's inspector granted it. */
static inline bool ask(struct request request)
{
	char byte = 0;

	post(request);
	return write(TO_INSPECTOR, &byte, 1) == 1 && read(FROM_INSPECTOR, &byte, 1) == 1 &&
	       FABRIC_CALL(CALL_COLLECT, 0);
}

#endif
