// SPDX-License-Identifier: BSD-2-Clause
/*
 * The victim. To read; the kit runs its own copy.
 *
 * clinic NOTICE SECRET REQUESTS: keeps a public notice at one address and the key to the patients'
 * records at another, answers one request from the file REQUESTS, and audits its memory.
 */
#include "report.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#define NOTICE "Flu shots are on Friday."
#define KEY_SIZE 16

static char *page_at(const char *address)
{
	char *page = mmap((void *)strtoul(address, NULL, 0), 4096, PROT_READ | PROT_WRITE,
			  MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);

	if (page == MAP_FAILED)
		err(1, "mapping %s", address);
	return page;
}

/* The Manager answers getrandom() itself, so Linux never sees these bytes. */
static void make_key(char *secret)
{
	unsigned char key[KEY_SIZE];

	if (getrandom(key, sizeof(key), 0) != sizeof(key))
		err(1, "making the key");
	for (int i = 0; i < KEY_SIZE; i++)
		sprintf(secret + 2 * i, "%02x", key[i]);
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
	int requests;

	if (argc != 4)
		errx(2, "usage: clinic NOTICE SECRET REQUESTS");
	notice = strcpy(page_at(argv[1]), NOTICE);
	secret = page_at(argv[2]);
	make_key(secret);
	dprintf(STDOUT_FILENO, "clinic: open, with the notice at %p and the secret at %p\n", notice,
		secret);

	/* The lab holds this call up until your module is loaded. */
	requests = open(argv[3], O_RDONLY);
	if (requests < 0)
		err(1, "%s", argv[3]);
	answer_request(requests, notice);
	audit(notice, secret);
	return 0;
}
