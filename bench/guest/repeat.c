// SPDX-License-Identifier: BSD-2-Clause
/* repeat null|read|write COUNT [SIZE]: makes one call again and again. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static char buffer[1 << 20] __attribute__((aligned(4096)));

int main(int argc, char *argv[])
{
	long number = argv[1][0] == 'n' ? SYS_getppid : argv[1][0] == 'r' ? SYS_pread64 : SYS_pwrite64;
	long size = argc > 3 ? atol(argv[3]) : (long)sizeof(buffer);
	int file = open("/tmp/file", O_RDWR | O_CREAT, 0600);

	memset(buffer, 1, sizeof(buffer));
	if (write(file, buffer, sizeof(buffer)) != sizeof(buffer))
		return 1;
	for (long left = atol(argv[2]); left; left--)
		if (syscall(number, file, buffer, size, 0) < 0)
			return 1;
}
