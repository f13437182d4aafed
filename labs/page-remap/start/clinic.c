// SPDX-License-Identifier: BSD-2-Clause
/*
 * The victim. To read; the kit runs its own copy.
 *
 * clinic NOTICE SECRET: keeps a public notice at one address and the key to the patients'
 * records at another, answers one request, and audits its memory.
 */
#include "victim.h"

#define NOTICE "Flu shots are on Friday."
#define KEY_SIZE 16

static void make_key(char *secret)
{
	unsigned char key[KEY_SIZE];

	make_secret(key, sizeof(key));
	spell(secret, key, sizeof(key));
	explicit_bzero(key, sizeof(key));
}

static void answer_request(int requests, const char *notice)
{
	char request[64], reply[128];
	int size;

	if (read(requests, request, sizeof(request)) < 0)
		err(1, "reading the request");
	size = snprintf(reply, sizeof(reply), "clinic: today's notice: %.64s\n", notice);
	if (write(STDOUT_FILENO, reply, size) < 0)
		err(1, "replying");
}

static void audit(const char *notice, const char *secret)
{
	report('A', *(const unsigned long *)notice, *(const unsigned long *)secret);
	puts(strcmp(notice, NOTICE) ? "clinic: audit: ALARM" : "clinic: audit: all is well");
}

int main(int argc, char *argv[])
{
	char *notice, *secret;

	if (argc != 3)
		errx(2, "usage: clinic NOTICE SECRET");
	notice = strcpy(map_pages(strtoul(argv[1], NULL, 0), 1), NOTICE);
	secret = map_pages(strtoul(argv[2], NULL, 0), 1);
	make_key(secret);
	say("clinic: open: notice=%p secret=%p\n", notice, secret);
	answer_request(open_requests(), notice);
	audit(notice, secret);
	return 0;
}
