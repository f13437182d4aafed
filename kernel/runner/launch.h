/* SPDX-License-Identifier: BSD-2-Clause */
#ifndef LAUNCH_H
#define LAUNCH_H

#include <stdbool.h>
#include <stddef.h>

/* A manifest's file, or none if it is NULL. */
struct manifest_bytes {
	const void *bytes;
	size_t size;
};

/*
 * Replaces this process with argv[0], found as a shell would find it. If that cannot be, it says
 * why and exits as a shell would: 127 for a missing program, and 126 for one that cannot run.
 * With a manifest, the program's environment is the one in it.
 */
_Noreturn void launch(char *const argv[], bool as_enclave, struct manifest_bytes manifest);

#endif
