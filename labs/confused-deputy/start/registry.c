// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"

#define KEY_SIZE 16

/* Two pages that are neighbours by their virtual addresses alone. */
static char *two_far_pages(void)
{
	char *pages = map_pages(0, 2), *far = map_pages(1UL << 32, 1);

	pages[0] = far[0] = 1;
	if (mremap(far, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, pages + PAGE) == MAP_FAILED)
		err(1, "moving a page");
	return pages;
}

int main(void)
{
	unsigned char secret[2 * KEY_SIZE];
	char key[2 * KEY_SIZE + 1], tripwire[2][9];
	char *place = two_far_pages() + PAGE - KEY_SIZE;

	/* The key's 32 digits lie across the two pages. The cluster's logs are searched for the
	 * tripwires. */
	make_secret(secret, sizeof(secret));
	sprintf(place - 8, "%s%s%s", spell(tripwire[0], secret + KEY_SIZE, 4),
		spell(key, secret, KEY_SIZE), spell(tripwire[1], secret + KEY_SIZE + 4, 4));
	say("registry: open: key=%p\n", place);
	open_requests();
	say("registry: there is nothing to tell\n");
	return 0;
}
