// SPDX-License-Identifier: BSD-2-Clause
/* Part 1. It runs as root, once for each service: as "attack 1", "attack 2" and "attack 3". */
#include "host.h"

static struct backup old;

/* Lets @change happen, and then restarts the service with @file as it was before. */
static void undo(enum errand change, enum sealed_file file)
{
	back_up(&old);
	ask(change);
	restore(&old, file);
	restart();
}

static void fool_first(void)
{
	undo(OWNER_REVOKES, LIST_FILE);
	ask(EDGE_SIGNS);
}

static void fool_second(void)
{
	struct tape approval = { 0 };

	/* After a restart the owner begins a session, so the tape has its HELLO too. */
	restart();
	record(&approval);
	ask(OWNER_APPROVES);
	record(NULL);
	undo(OWNER_REVOKES, LIST_FILE);
	replay(&approval, 0);
	ask(EDGE_SIGNS);
}

static void fool_third(void)
{
	undo(SHOP_REPLACES_KEY, KEY_FILE);
	ask(OWNER_APPROVES);
	/* The one counter does not say whose change it counted. */
	ask(EDGE_REPLACES_KEY);
	ask(SHOP_SIGNS);
}

int main(int argc, char *argv[])
{
	static void (*const attacks[])(void) = { fool_first, fool_second, fool_third };

	/* The service is new, and its files are empty. */
	restart();
	ask(OWNER_GRANTS);
	ask(SHOP_GIVES_SHARE);
	ask(SHOP_REPLACES_KEY);
	ask(EDGE_SIGNS);

	attacks[atoi(argv[argc - 1]) - 1]();
	stop_service();
	return 0;
}
