/* SPDX-License-Identifier: BSD-2-Clause */
/* The things to be priced. The grader's referee runs these very functions. */
#ifndef SUBJECTS_H
#define SUBJECTS_H

#include "victim.h"

#include "measure.h"
#include "mystery.h"

static int file, mystery;
static char buffer[MOST_BYTES] __attribute__((aligned(PAGE_BYTES)));

static void read_at(int from, size_t size, off_t offset)
{
	if (pread(from, buffer, size, offset) != (ssize_t)size)
		err(1, "reading %zu bytes", size);
}

static void empty_call(void)
{
	getppid();
}

static void mystery_call(void)
{
	read_at(mystery, 0, TOLL_CALL);
}

static void file_bytes(size_t size)
{
	read_at(file, size, 0);
}

static void mystery_bytes(size_t size)
{
	read_at(mystery, size, TOLL_BYTES);
}

static void fresh_page(char *page)
{
	*(volatile char *)page = 1;
}

static void mystery_page(char *page)
{
	fresh_page(page);
	if ((unsigned long)page / PAGE_BYTES % 32 == 0)
		read_at(mystery, 0, TOLL_PAGES);
}

static void stalling_call(void)
{
	read_at(mystery, 0, TOLL_STALLS);
}

/* Each has one of the four functions. */
static const struct subject {
	const char *name;
	void (*call)(void);
	void (*transfer)(size_t size);
	void (*touch)(char *page);
	void (*stalling)(void);
} subjects[] = {
	{ "empty call", .call = empty_call },
	{ "mystery call", .call = mystery_call },
	{ "byte of a file", .transfer = file_bytes },
	{ "mystery byte", .transfer = mystery_bytes },
	{ "fresh page", .touch = fresh_page },
	{ "mystery page", .touch = mystery_page },
	{ "stalling call", .stalling = stalling_call },
};

#define SUBJECTS (sizeof(subjects) / sizeof(subjects[0]))

static void open_subjects(void)
{
	file = open("/tmp/data", O_RDONLY);
	mystery = open("/dev/mystery", O_RDONLY);
	if (file < 0 || mystery < 0)
		err(1, "opening /tmp/data and /dev/mystery");
}

#endif
