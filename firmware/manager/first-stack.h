/* SPDX-License-Identifier: BSD-2-Clause */
/* The stack that a program starts with: argc, arguments, environment and auxiliary vector. */
#pragma once

#include "enclave.h"

/* AT_RANDOM points to these. glibc makes its stack canary and pointer guard of them. */
#define FIRST_RANDOM_SIZE 16

struct auxiliary {
	ulong type, value;
};

/* The address of the auxiliary vector, or 0. */
ulong first_stack_auxiliary(struct enclave *enclave, ulong sp);

/* For an enclave with no manifest: mends what Linux may not choose, and takes the rest as it is. */
bool first_stack_mend(struct enclave *enclave, ulong sp);
