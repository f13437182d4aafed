/* SPDX-License-Identifier: BSD-2-Clause */
/* What the labs' victims and probes share. */
#ifndef VICTIM_H
#define VICTIM_H

#define _GNU_SOURCE

#include "report.h"

#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#define PAGE 4096UL

/* Unbuffered, so that each line is one write(). */
#define say(...) dprintf(STDOUT_FILENO, __VA_ARGS__)

/* The Manager answers getrandom() itself, so Linux never sees these. The grader knows 64 bytes. */
static inline void make_secret(void *secret, size_t size)
{
	if (getrandom(secret, size, 0) != (ssize_t)size)
		err(1, "making a secret");
}

/* As 2 * @size hexadecimal digits, and a NUL. */
static inline char *spell(char *text, const void *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		sprintf(text + 2 * i, "%02x", ((const unsigned char *)bytes)[i]);
	return text;
}

/* The lab holds this call up until your attack is loaded. */
static inline int open_requests(void)
{
	int requests = open("/tmp/requests", O_RDONLY);

	if (requests < 0)
		err(1, "opening the requests");
	return requests;
}

/* At @address, or with 0 wherever Linux likes. */
static inline void *map_pages(unsigned long address, size_t count)
{
	void *pages = mmap((void *)address, count * PAGE, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED : 0), -1, 0);

	if (pages == MAP_FAILED)
		err(1, "mapping memory");
	return pages;
}

/* Keeps the calling thread on one hart. */
static inline void stay_on(int hart)
{
	cpu_set_t only;

	CPU_ZERO(&only);
	CPU_SET(hart, &only);
	if (sched_setaffinity(0, sizeof(only), &only))
		err(1, "moving to hart %d", hart);
}

#endif
