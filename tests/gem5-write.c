// SPDX-License-Identifier: BSD-2-Clause
/* gem5-write PATH: has gem5 write a file of the host, as any code in its guest can. */
#include <desc/doorbell.h>
#include <string.h>

int main(int argc, char *argv[])
{
	/* gem5 reads the name itself, and cannot wait for its page. */
	char path[256];

	strncpy(path, argv[argc - 1], sizeof(path) - 1);
	__asm__ volatile("fence" : : "r"(path) : "memory");
	gem5_do(GEM5_WRITE_FILE, path, 1, 0, path);
	return 0;
}
