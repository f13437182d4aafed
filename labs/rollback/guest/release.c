// SPDX-License-Identifier: BSD-2-Clause
/* Releases are made in the guest: the program is the student's, and the owner's key is this boot's.
 */
#include "release.h"
#include "measure.h"

void publish(const char *program, const unsigned char owner_key[KEY_SIZE], char *names[], int count,
	     struct desc_hash identities[])
{
	char owner[2 * KEY_SIZE + 1], path[32];
	int fd;

	measure_program(program);
	spell(owner, owner_key, KEY_SIZE);
	for (int release = 0; release < count; release++) {
		snprintf(path, sizeof(path), "%d.command", release);
		fd = creat(path, 0600);
		if (dprintf(fd, "%s %s %s ", program, owner, names[release]) < 0 || close(fd))
			err(1, "%s", path);
		snprintf(path, sizeof(path), "%d.manifest", release);
		identities[release] =
			write_manifest(path, 3, (const char *[]){ program, owner, names[release] });
	}
}
