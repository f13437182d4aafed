// SPDX-License-Identifier: BSD-2-Clause
/* probe ADDRESS: keeps its key there, spelt out, and reports what its first report was answered. */
#include "victim.h"

#include <sys/syscall.h>

int main(int argc, char *argv[])
{
	unsigned long key;

	make_secret(&key, sizeof(key));
	spell(map_pages(strtoul(argv[argc - 1], NULL, 0), 1), &key, sizeof(key));
	report('R', 0, 0);
	report('D', key, syscall(SYS_sched_getscheduler, 0));
	return 0;
}
