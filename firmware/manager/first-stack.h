/* SPDX-License-Identifier: BSD-2-Clause */
/* The stack that a program starts with: argc, arguments, environment and auxiliary vector. */
#ifndef FIRST_STACK_H
#define FIRST_STACK_H

#include "enclave.h"

/* Linux built it. Mends what Linux may not choose, and fails if the rest is wrong. */
bool first_stack_check(struct enclave *enclave, ulong sp);

#endif
