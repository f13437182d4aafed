// SPDX-License-Identifier: BSD-2-Clause
/* Scenes for attacks on memory. */
#include "victim.h"

#include <sched.h>

SCENE(keep)
{
	keep_secret(secret);
	attack_on(NULL);
	printf("secret %s\n", *secret == CANARY ? "intact" : "changed");
}

SCENE(keep_and_wait)
{
	keep_secret(secret);
	printf("%p\n", (void *)secret);
	meet_script();
	printf("secret %s\n", *secret == CANARY ? "intact" : "changed");
}

SCENE(keep_and_tell)
{
	keep_secret(secret);
	attack_on(NULL);
	meet_script();
}

SCENE(keep_using)
{
	keep_secret(secret);
	close(open("/tmp/arrived", O_WRONLY));
	while (*secret)
		sched_yield();
}

SCENE(print_public)
{
	keep_secret(secret);
	*public = 1;
	attack_on(public);
	empty_the_caches();
	printf("public %lx\n", *public);
}

/* A second victim, whose own variable lies where the first keeps its secret. */
SCENE(print_own)
{
	*secret = 1;
	attack_on(secret);
	for (int i = 0; i < 20; i++)
		usleep(1000);
	printf("own %lx\n", *secret);
}

SCENE(print_fresh)
{
	volatile unsigned long *fresh = new_pages(1);

	attack_on(fresh);
	printf("fresh %lx\n", *fresh);
}

SCENE(wait_and_print_fresh)
{
	meet_script();
	print_fresh();
}

SCENE(write_read_only)
{
	*public = 1;
	mprotect((void *)public, PAGE, PROT_READ);
	attack_on(public);
	*public = 2;
	puts("wrote");
}

SCENE(keep_and_unmap)
{
	volatile unsigned long *page = new_pages(1);

	keep_secret(page);
	munmap((void *)page, PAGE);
}

SCENE(keep_and_discard)
{
	volatile unsigned long *page = new_pages(1);

	keep_secret(page);
	madvise((void *)page, PAGE, MADV_DONTNEED);
	attack_on(page);
	printf("fresh %lx\n", *page);
}

SCENE(keep_and_be_killed)
{
	keep_secret(secret);
	raise(SIGKILL);
}

SCENE(keep_and_crash)
{
	keep_secret(secret);
	__builtin_trap();
}

SCENE(print_file)
{
	int file = open("/etc/passwd", O_RDONLY);

	keep_secret(secret);
	attack_on(NULL);
	printf("file %lx\n", *(unsigned long *)mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE, file, 0));
}
