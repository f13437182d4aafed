/* SPDX-License-Identifier: BSD-2-Clause */
/* Windows: the bytes that a system call shares with Linux, in place, for that call alone (C2). */
#pragma once

#include "enforce.h"

/* Adds to the thread's call. @perms is what Linux may do. */
void window_add(struct thread *thread, ulong va, ulong size, ulong perms);

void windows_open(struct thread *thread);

/* Returns once they are closed on every hart. */
void windows_close(struct thread *thread);

/* Linux touched the pool: if some open window allows it, tells this hart so. */
bool window_refill(const struct access *access);
