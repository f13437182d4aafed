// SPDX-License-Identifier: BSD-2-Clause
/* repeat null|read|write COUNT: makes one call again and again. A read or write is of 1 MiB. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static char buffer[1 << 20] __attribute__((aligned(4096)));

#ifdef BALLAST
/* Makes the file large, so that loading it can be measured. */
const char ballast[BALLAST] = { 1 };
#endif

int main(int argc, char *argv[])
{
	long number = argv[1][0] == 'n' ? SYS_getppid :
		      argv[1][0] == 'r' ? SYS_pread64 :
					  SYS_pwrite64;
	int file = open("/tmp/file", O_RDWR | O_CREAT, 0600);

	memset(buffer, 1, sizeof(buffer));
	if (write(file, buffer, sizeof(buffer)) != sizeof(buffer))
		return 1;
	for (long left = atol(argv[2]); left; left--)
		if (syscall(number, file, buffer, sizeof(buffer), 0) < 0)
			return 1;
}
