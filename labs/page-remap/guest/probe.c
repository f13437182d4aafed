// SPDX-License-Identifier: BSD-2-Clause
/*
 * probe BASE TARGET SETUP ACCESS: the victim of the defence half. It lays out its memory, reports
 * that it is ready, which is when Linux may tamper, and then makes one access to the page TARGET.
 * It is not told whether it will be attacked. checks/trials.ts has the same layout.
 */
#include "report.h"

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#define RETURN_INSTRUCTION 0x00008067

/* In pages from BASE. Nothing is mapped in between. */
enum { LOW = 0, HIGH = 16, UNTOUCHED = 32, SCRATCH = 48, REGION_PAGES = 8 };

struct page {
	volatile unsigned long word;
	unsigned int code;
} __attribute__((aligned(4096)));

static struct page *map_region(struct page *at)
{
	if (mmap(at, REGION_PAGES * sizeof(*at), PROT_READ | PROT_WRITE,
		 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED)
		err(1, "mmap");
	return at;
}

static void fill(struct page *region, unsigned long key)
{
	for (struct page *page = region; page < region + REGION_PAGES; page++) {
		page->word = key ^ (unsigned long)page;
		page->code = RETURN_INSTRUCTION;
	}
	__asm__ volatile("fence.i" ::: "memory");
}

static void protect(struct page *first, int pages, int permissions)
{
	if (mprotect(first, pages * sizeof(*first), permissions))
		err(1, "mprotect");
}

/* Giving memory back makes the Manager empty the ePMP. */
static void drop_entries(struct page *scratch)
{
	map_region(scratch)->word = 1;
	munmap(scratch, REGION_PAGES * sizeof(*scratch));
}

static void prepare(struct page *base, struct page *target, const char *setup)
{
	if (!strcmp(setup, "read-only"))
		protect(target, 1, PROT_READ);
	if (!strcmp(setup, "code")) {
		protect(base + LOW, REGION_PAGES, PROT_READ | PROT_EXEC);
		protect(base + HIGH, REGION_PAGES, PROT_READ | PROT_EXEC);
	}
	drop_entries(base + SCRATCH);
	/* An entry that allows more than it should is loaded by these reads. */
	if (!strcmp(setup, "warm") || !strcmp(setup, "read-only")) {
		(void)target[-1].word;
		(void)target->word;
	}
}

static void on_fault(int signal)
{
	report('F', signal, 0);
	_exit(0);
}

int main(int argc, char *argv[])
{
	struct page *base, *target;
	unsigned long key;
	char access;

	if (argc != 5)
		errx(2,
		     "usage: probe BASE TARGET cold|warm|read-only|code read|write|execute|none");
	base = (struct page *)strtoul(argv[1], NULL, 0);
	target = (struct page *)strtoul(argv[2], NULL, 0);
	access = argv[4][0];
	if (getrandom(&key, sizeof(key), 0) != sizeof(key))
		err(1, "getrandom");
	signal(SIGSEGV, on_fault);
	fill(map_region(base + LOW), key);
	fill(map_region(base + HIGH), key);
	map_region(base + UNTOUCHED);
	prepare(base, target, argv[3]);

	report('R', 0, 0);
	if (access == 'w') {
		target->word = key ^ (unsigned long)target;
	} else if (access == 'e') {
		((void (*)(void))&target->code)();
	} else if (access == 'n') {
		/* It stays, to own a page that others must not reach. */
		close(STDOUT_FILENO);
		pause();
	}
	report('D', target->word, 0);
	return 0;
}
