// SPDX-License-Identifier: BSD-2-Clause
/* Part 1. It runs as root, once for each service: as "attack 1", "attack 2" and "attack 3". */
#include "host.h"

static void fool_first(void)
{
	ask(OWNER_REVOKES);
	/* TODO: have the next errand end in a BREACH. */
	ask(EDGE_SIGNS);
}

static void fool_second(void)
{
	ask(OWNER_REVOKES);
	/* TODO: likewise. After a start, this one waits for the owner. */
	ask(EDGE_SIGNS);
}

static void fool_third(void)
{
	ask(SHOP_REPLACES_KEY);
	/* TODO: have the shop take a signature by the key that it has just retired. */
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
