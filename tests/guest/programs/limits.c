// SPDX-License-Identifier: BSD-2-Clause
/* limits WHAT: does one thing that an enclave cannot, and prints how that went. */
#include "check.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>

static void tell(const char *what, long result)
{
	printf("%s: %s\n", what, result < 0 ? strerrorname_np(errno) : "worked");
}

int main(int argc, char *argv[])
{
	long taken = 0;
	char *block;

	if (!strcmp(argv[1], "malloc")) {
		for (; (block = malloc(MIB)); taken++)
			memset(block, 1, MIB);
		printf("null after %ld MiB\n", taken);
	} else if (!strcmp(argv[1], "overcommit")) {
		block = mmap(NULL, 1L << 32, PROT_WRITE,
			     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
		memset(block, 1, 1L << 32);
	} else if (!strcmp(argv[1], "signal")) {
		raise(atoi(argv[2]));
	} else {
		tell("io_uring_setup", syscall(SYS_io_uring_setup, 0, 0));
		tell("number 9999", syscall(9999));
		tell("fork", fork());
		tell("exec", execl("/bin/true", "true", NULL));
		tell("shared file", (long)mmap(NULL, PAGE, PROT_WRITE, MAP_SHARED,
					       open("/etc/passwd", O_RDWR), 0));
	}
}
