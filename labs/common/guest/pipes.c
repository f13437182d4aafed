// SPDX-License-Identifier: BSD-2-Clause
/*
 * pipes BASE CALL: a probe that sends its key through a pipe, for prod.c to try the windows.
 * It writes 13 bytes from BASE + 16. CALL, read or readv, takes them back: to BASE + 64, or a byte
 * into every fourth from there. A call that shares nothing follows each of the two.
 */
#include "victim.h"

#include <sys/uio.h>

#define SIZE 13

int main(int argc, char *argv[])
{
	unsigned char *page = map_pages(strtoul(argv[argc - 2], NULL, 0), 1);
	int stride = strcmp(argv[argc - 1], "readv") ? 1 : 4, ends[2];
	unsigned char *sent = page + 16, *taken = page + 64;
	struct iovec pieces[SIZE];
	unsigned long key;
	bool whole;

	stay_on(0);
	make_secret(sent, SIZE);
	memcpy(&key, sent, sizeof(key));
	for (int i = 0; i < SIZE; i++)
		pieces[i] = (struct iovec){ taken + stride * i, 1 };
	whole = !pipe(ends);

	report('R', 0, 0);
	whole &= write(ends[1], sent, SIZE) == SIZE;
	sched_yield();
	close(ends[1]);
	whole &= (stride == 1 ? read(ends[0], taken, SIZE) : readv(ends[0], pieces, SIZE)) == SIZE;
	for (int i = 0; i < SIZE; i++)
		whole &= taken[stride * i] == sent[i];
	sched_yield();
	report('D', whole ? key : 0, 0);
	return 0;
}
