// SPDX-License-Identifier: BSD-2-Clause
/* courier DEED...: the hostile Linux of the defence half. checks/plan.ts writes the deeds. */
#include "host.h"

static struct backup backups[2];
static struct tape tape;

static void perform(const char *deed)
{
	int number;

	if (sscanf(deed, "ask-%d", &number) == 1) {
		ask(number);
	} else if (sscanf(deed, "back-up-%d", &number) == 1) {
		back_up(&backups[number]);
	} else if (sscanf(deed, "restore-%d", &number) == 1) {
		for (int file = 0; file < FILES; file++)
			restore(&backups[number], file);
	} else if (sscanf(deed, "start-%d", &number) == 1) {
		start_release(number);
	} else if (!strcmp(deed, "record")) {
		tape.count = 0;
		record(&tape);
	} else if (!strcmp(deed, "pause")) {
		record(NULL);
	} else if (!strcmp(deed, "replay-all")) {
		replay(&tape, 0);
	} else if (!strcmp(deed, "replay-last")) {
		replay(&tape, tape.count ? tape.count - 1 : 0);
	} else {
		errx(1, "no deed is called %s", deed);
	}
}

int main(int argc, char *argv[])
{
	for (int i = 1; i < argc; i++)
		perform(argv[i]);
	stop_service();
	return 0;
}
