/* SPDX-License-Identifier: BSD-2-Clause */
/* Random bytes that Linux can neither choose nor know (G7). */
#pragma once

#include "enclave.h"

#define SEED_SIZE 32

void random_init(const u8 seed[SEED_SIZE], ulong boot);

/* Fills writable, backed memory of the enclave. */
void random_fill(struct enclave *enclave, ulong va, ulong size);
