// SPDX-License-Identifier: BSD-2-Clause
/* For lab-parts.test.ts: a lab's device, and with -DGUEST a program that uses it. */
#ifdef GUEST
#include <desc/note.h>

int main(void)
{
	unsigned long values[NOTE_VALUES] = { 40, 2 };

	lab_device_call(7, values);
	note("answered", values[0], values[5]);
	return 0;
}
#else
#include <desc/lab-device.h>
#include <stdlib.h>
#include <unistd.h>

static const struct lab_board *board;

void lab_device_start(const struct lab_board *given)
{
	board = given;
}

bool lab_device_access(struct lab_caller caller, uint64_t offset, unsigned int size,
		       uint64_t *value, bool is_store)
{
	return false;
}

/* Each machine leaves its number for the other, and waits until that one has done the same. */
void lab_device_serve(struct lab_caller caller, uint64_t request, uint64_t values[NOTE_VALUES])
{
	uint64_t node = atoi(board->settings), *shared = board->shared, word = request, back = 0;
	char turn = 0;

	shared[node] = 100 + node;
	if (write(board->peer, &turn, 1) != 1 || read(board->peer, &turn, 1) != 1)
		return;
	board->dma(board->pool_base + board->pool_size - 8, &word, 8, true);
	board->dma(board->pool_base + board->pool_size - 8, &back, 8, false);
	board->record("served", (uint64_t[NOTE_VALUES]){ caller.enclave, back,
							 board->dma(0, &word, 8, false) });
	values[0] += values[1];
	values[5] = shared[!node];
}
#endif
