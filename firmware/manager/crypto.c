// SPDX-License-Identifier: BSD-2-Clause
/* What libsodium expects of its surroundings. */
#include "base.h"

#include <sbi/sbi_console.h>

void sodium_memzero(void *secret, size_t size)
{
	sbi_memset(secret, 0, size);
}

/* build-libraries gives its memcpy this name. Hashing copies each byte, so speed counts. */
void *sodium_memcpy(void *to, const void *from, size_t size)
{
	copy_bytes(to, from, size);
	return to;
}

void sodium_misuse(void)
{
	sbi_panic("DESC: libsodium was called wrongly\n");
}
