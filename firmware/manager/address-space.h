/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * Changes to an enclave's address space, which keep its regions, the pool and the harts in step.
 * The ranges are whole user pages, and the table has room.
 */
#pragma once

#include "enclave.h"

bool space_is_free(struct enclave *enclave, ulong va, ulong size);

void space_map(struct enclave *enclave, ulong va, ulong size, ulong perms);
void space_unmap(struct enclave *enclave, ulong va, ulong size);
void space_protect(struct enclave *enclave, ulong va, ulong size, ulong perms);
void space_move(struct enclave *enclave, ulong from, ulong size, ulong to);

/* Gives the pages back to the pool, so that the range reads as zero. */
void space_discard(struct enclave *enclave, ulong va, ulong size);

/* Ends the loading of a range: Linux can no longer fill it, and the program may use it. */
void space_seal(struct enclave *enclave, ulong va, ulong size);

/* Returns once no hart can reach any of the enclave's memory without asking again. */
void space_revoke(struct enclave *enclave);

/* Linux's own requests, which are checked in full. */
long space_place(struct enclave *enclave, ulong va, ulong size, ulong perms);
long space_grant(struct enclave *enclave, ulong va, ulong pa, ulong size);
long space_load(struct enclave *enclave, ulong va, ulong source, ulong size);
