// SPDX-License-Identifier: BSD-2-Clause
/* brk, mmap, mremap, madvise, mprotect, files and the stack. */
#include "check.h"

#include <fcntl.h>

static void grow_and_shrink_break(void)
{
	char *start = sbrk(0);

	check(sbrk(MIB) == start);
	memset(start, 1, MIB);
	check(sbrk(-MIB) != (void *)-1 && sbrk(MIB) == start);
	check(start[MIB - 1] == 0);
	check(sbrk(-MIB) != (void *)-1);
}

static void remap(void)
{
	char *start = map(3 * PAGE), *moved;

	start[0] = 1;
	start[PAGE] = 2;
	/* The third page is in the way, so this must move. */
	check(!mprotect(start + 2 * PAGE, PAGE, PROT_READ));
	check(mremap(start, 2 * PAGE, 3 * PAGE, 0) == MAP_FAILED && errno == ENOMEM);
	moved = mremap(start, 2 * PAGE, 8 * MIB, MREMAP_MAYMOVE);
	check(moved != MAP_FAILED && moved != start);
	check(moved[0] == 1 && moved[PAGE] == 2 && moved[8 * MIB - 1] == 0);
	moved[8 * MIB - 1] = 3;
	check(mremap(moved, 8 * MIB, PAGE, 0) == moved);
	check(mremap(moved, PAGE, 8 * MIB, 0) == moved && moved[0] == 1 && moved[8 * MIB - 1] == 0);
}

static int recurse(int depth)
{
	volatile char frame[1000];

	frame[999] = 1;
	return depth ? recurse(depth - 1) + frame[999] : 0;
}

static void grow_stack(void)
{
	check(recurse(6000) == 6000);
}

static void map_file(void)
{
	int file = open("/tmp/mapped", O_RDWR | O_CREAT | O_TRUNC, 0600);
	char *private, *shared, byte;

	check(pwrite(file, "abc", 3, PAGE) == 3);
	private = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, PAGE);
	shared = mmap(NULL, 2 * PAGE, PROT_READ, MAP_SHARED, file, 0);
	check(private != MAP_FAILED && !strcmp(private, "abc") && !strcmp(shared + PAGE, "abc"));
	private[0] = 'x';
	check(pread(file, &byte, 1, PAGE) == 1 && byte == 'a');
	check(mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE, 99, 0) == MAP_FAILED && errno == EBADF);
}

static void reserve_much_and_touch_little(void)
{
	char *start = mmap(NULL, 64L << 30, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	check(start != MAP_FAILED);
	for (long i = 0; i < 64; i++)
		start[i << 30] = i;
	check(start[63L << 30] == 63 && !munmap(start, 64L << 30));
}

static void touch_at_random(void)
{
	char *start = map(128 * MIB);

	for (int i = 0; i < 20000; i++)
		start[random() % (128 * MIB)]++;
	check(!munmap(start, 128 * MIB));
}

static void run_new_code(void)
{
	unsigned int *code = (unsigned int *)map(PAGE);

	code[0] = 0x02a00513; /* li a0, 42 */
	code[1] = 0x00008067; /* ret */
	check(!mprotect(code, PAGE, PROT_READ | PROT_EXEC));
	__builtin___clear_cache((char *)code, (char *)(code + 2));
	check(((int (*)(void))code)() == 42);
}

/* Seeded changes to an arena, against a model of what each page holds. */
static void change_at_random(void)
{
	enum {
		PAGES = 512,
		RW = PROT_READ | PROT_WRITE,
		FIXED = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED
	};
	static long model[PAGES];
	char *arena = map(PAGES * PAGE);

	for (long step = 1; step <= 3000; step++) {
		long first = random() % PAGES, count = 1 + random() % 24, other = random() % PAGES;
		char *start = arena + first * PAGE;

		count = count < PAGES - first ? count : PAGES - first;
		switch (random() % 6) {
		case 0:
			check(!munmap(start, count * PAGE));
			__attribute__((fallthrough));
		case 1:
			check(mmap(start, count * PAGE, RW, FIXED, -1, 0) == start);
			memset(model + first, 0, count * sizeof(long));
			break;
		case 2:
			check(!madvise(start, count * PAGE, MADV_DONTNEED));
			memset(model + first, 0, count * sizeof(long));
			break;
		case 3:
			check(!mprotect(start, count * PAGE, PROT_NONE) &&
			      !mprotect(start, count * PAGE, RW));
			break;
		case 4:
			if (other == first)
				break;
			check(mremap(start, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED,
				     arena + other * PAGE) != MAP_FAILED);
			check(mmap(start, PAGE, RW, FIXED, -1, 0) == start);
			model[other] = model[first];
			model[first] = 0;
			break;
		default:
			for (long page = first; page < first + count; page++)
				*(long *)(arena + page * PAGE) = model[page] = step * PAGES + page;
		}
		check(*(long *)(arena + other * PAGE) == model[other]);
	}
	for (long page = 0; page < PAGES; page++)
		check(*(long *)(arena + page * PAGE) == model[page]);
}

int main(void)
{
	run(grow_and_shrink_break);
	run(remap);
	run(grow_stack);
	run(map_file);
	run(reserve_much_and_touch_little);
	run(touch_at_random);
	run(run_new_code);
	run(change_at_random);
}
