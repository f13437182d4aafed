/* SPDX-License-Identifier: BSD-2-Clause */
/* The traps that reach M-mode from Linux and its ordinary processes. */
#pragma once

#include "base.h"

/* Registers the SBI extension. */
int linux_traps_init(void);

/* One call of that extension, with the lock held. In sbi.c. */
long manager_call(ulong function, const ulong a[6], ulong *value);
