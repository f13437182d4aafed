/* SPDX-License-Identifier: BSD-2-Clause */
/* A machine for the Manager to run on, on the host, which stops at the first broken rule. */
#pragma once

#include "enforce.h"

#define POOL_PAGES 320
#define ORDINARY_PAGES 2
#define HARTS 2

extern ulong current_hart;

void model_init(void);

/* The next region that a hart is allowed is of this enclave. */
void model_enter(struct enclave *enclave);

void model_check(void);
void model_check_all_is_free(void);
