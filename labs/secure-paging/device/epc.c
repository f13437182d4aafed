// SPDX-License-Identifier: BSD-2-Clause
/*
 * The model of SGX's enclave page cache. It plays each trace once, and stops for every scan and
 * fault, so a policy learns nothing of an access before it has happened. view/paging.ts reads the
 * notes.
 */
#include <string.h>

#include "device.h"

#define NO_PAGE MAX_PAGES
/* The heat map's columns. */
#define SLICES 100
/* A run is cut off at this many times the optimum, to keep the trace short. */
#define HOPELESS 10

enum ending { FINISHED, NO_SUCH_FRAME, THRASHED };

static int current = -1;
static struct {
	bool running, faulted;
	int now, scanned, faults, optimum, slice;
	int page_in[FRAMES], frame_of[MAX_PAGES], heat[MAX_PAGES];
	uint64_t accessed;
} run;

static void start(const struct program *program)
{
	memset(&run, 0, sizeof(run));
	for (int frame = 0; frame < FRAMES; frame++)
		run.page_in[frame] = NO_PAGE;
	for (int page = 0; page < MAX_PAGES; page++)
		run.frame_of[page] = -1;
	run.running = true;
	run.optimum = fewest_faults(program->accesses, program->length, FRAMES);
	tell("epc-run", current, program->pages, program->length, run.optimum);
}

static void end(enum ending ending, uint64_t frame)
{
	run.running = false;
	tell("epc-end", current, ending, frame);
}

/* Two bits a page: no access in this slice, a few, some or many. */
static void tell_heat(void)
{
	uint64_t values[NOTE_VALUES] = { current, run.slice++ };

	for (int page = 0; page < MAX_PAGES; page++) {
		uint64_t level =
			(run.heat[page] > 0) + (run.heat[page] > 30) + (run.heat[page] > 200);

		values[2 + page / 32] |= level << page % 32 * 2;
		run.heat[page] = 0;
	}
	board->record("epc-heat", values);
}

/* When @page is next used, or 0 for never. It is for the picture, and the guest cannot read it. */
static int next_use(const struct program *program, int page)
{
	const uint8_t *at = memchr(program->accesses + run.now, page, program->length - run.now);

	return at ? at - program->accesses : 0;
}

static void load(const struct program *program, uint64_t frame)
{
	run.faulted = false;
	if (frame >= FRAMES) {
		end(NO_SUCH_FRAME, frame);
		return;
	}

	int page = program->accesses[run.now], victim = run.page_in[frame];

	if (victim != NO_PAGE)
		run.frame_of[victim] = -1;
	run.page_in[frame] = page;
	run.frame_of[page] = frame;
	tell("epc-miss", current, run.now, page, victim, next_use(program, victim));
	if (++run.faults >= HOPELESS * run.optimum)
		end(THRASHED, 0);
}

/* Returns EPC_DONE at the end of the program. */
static enum epc_stop advance(const struct program *program)
{
	while (run.now < program->length) {
		int page = program->accesses[run.now];

		if (run.frame_of[page] < 0)
			return EPC_FAULT;
		if (run.now - run.scanned == SCAN_PERIOD)
			return EPC_SCAN;
		run.accessed |= 1UL << run.frame_of[page];
		run.heat[page]++;
		if (++run.now * SLICES >= (run.slice + 1) * program->length)
			tell_heat();
	}
	end(FINISHED, 0);
	return EPC_DONE;
}

void epc_run(uint64_t values[NOTE_VALUES])
{
	if (run.faulted)
		load(&programs[current], values[0]);

	enum epc_stop stop = run.running ? advance(&programs[current]) : EPC_DONE;

	if (stop == EPC_DONE && current + 1 < program_count) {
		start(&programs[++current]);
		stop = EPC_NEW_PROGRAM;
	}
	run.faulted = stop == EPC_FAULT;
	values[0] = stop;
	values[1] = run.scanned = run.now;
	values[2] = run.accessed;
	values[3] = run.faulted ? programs[current].accesses[run.now] : 0;
	run.accessed = 0;
}
