/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The physical memory map, from low addresses to high:
 *
 *   firmware           OpenSBI and the Manager. Standard PMP keeps it for M-mode.
 *   ordinary memory    Linux's own.
 *   the pool's ledger  Which pages of the pool are in use. It outlives a reset.
 *   the pool's pages   Linux chooses who gets which, and can read none.
 */
#pragma once

#include "base.h"

struct memory_map {
	ulong ordinary_start, ordinary_end;
	ulong pool_start, pool_end;
	ulong pool_pages_start;
};

extern struct memory_map memory_map;
#define pool_size() (memory_map.pool_end - memory_map.pool_start)

/* Scrubs what the last boot left, and returns how many boots there have been. */
ulong pool_init(void);

/* Takes free pages, which are always zero. Fails if any is in use or outside the pool. */
bool pool_claim(ulong pa, ulong size);

/* Scrubs pages and frees them. No hart may still be able to reach them. */
void pool_release(ulong pa, ulong size);

/* May the firmware read or write these bytes because Linux says so? */
bool is_ordinary_memory(ulong pa, ulong size);
