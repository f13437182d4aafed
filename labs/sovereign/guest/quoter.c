// SPDX-License-Identifier: BSD-2-Clause
/* Part 2's quote enclave is the reference one, compiled, so that the halves score apart. */
#include "../solution/vetting.c"
#include "vetting-main.c"
