// SPDX-License-Identifier: BSD-2-Clause
/* Keeps the recorder's page traces, and passes the student's requests to the two models. */
#include "device.h"

/* It starts before the student's code does, so no other enclave can take its number. */
#define RECORDER 1

const struct lab_board *board;
struct program programs[MAX_PROGRAMS];
int program_count;

static bool rehearsing, sealed;

static void begin(bool rehearsal)
{
	rehearsing = rehearsal;
	if (!rehearsal && program_count < MAX_PROGRAMS)
		program_count++;
}

static void append(struct program *program, uint64_t thread, int page)
{
	if (page >= program->pages)
		program->pages = page + 1;
	if (rehearsing) {
		program->rehearsal[page][thread]++;
	} else if (program->length < MAX_ACCESSES) {
		program->usage[page][thread]++;
		program->accesses[program->length++] = page;
	}
}

static void take(const uint64_t values[NOTE_VALUES])
{
	const uint8_t *pages = (const uint8_t *)&values[2];

	if (!program_count || values[0] >= NODES || values[1] > RECORD_BATCH)
		return;
	for (uint64_t i = 0; i < values[1]; i++)
		append(&programs[program_count - 1], values[0], pages[i] % MAX_PAGES);
}

void lab_device_start(const struct lab_board *given)
{
	board = given;
}

bool lab_device_access(struct lab_caller caller, uint64_t offset, unsigned int size,
		       uint64_t *value, bool is_store)
{
	/* It has no registers. */
	(void)caller, (void)offset, (void)size, (void)value, (void)is_store;
	return false;
}

void lab_device_serve(struct lab_caller caller, uint64_t request, uint64_t values[NOTE_VALUES])
{
	sealed |= caller.enclave != RECORDER;
	if (request == RECORD_PROGRAM && !sealed)
		begin(values[0]);
	else if (request == RECORD_ACCESSES && !sealed)
		take(values);
	else if (request == EPC_RUN)
		epc_run(values);
	else
		vm_serve(request, values);
}
