/* SPDX-License-Identifier: BSD-2-Clause */
/* The owner's releases of the service. */
#include "protocol.h"

#include <desc/manifest.h>

#define MOST_RELEASES 3

/*
 * For each of @names, writes the N.manifest and N.command with which start/host.h runs @program,
 * and gives the identity that the Manager will then quote.
 */
void publish(const char *program, const unsigned char owner_key[KEY_SIZE], char *names[], int count,
	     struct desc_hash identities[]);
