/* SPDX-License-Identifier: BSD-2-Clause */
/* Types and arithmetic that the whole Manager uses. */
#pragma once

#include <sbi/sbi_string.h>
#include <sbi/sbi_types.h>

#include <desc/sbi.h>

#define PAGE 4096UL

/* Enclaves live in the lower half of Sv39, and never in its first page. */
#define USER_START PAGE
#define USER_END (1UL << 38)

/* Permissions. mmap's PROT_ bits and an ePMP entry's have the same values. */
#define MAY_READ 1
#define MAY_WRITE 2
#define MAY_EXECUTE 4
#define MAY_ALL (MAY_READ | MAY_WRITE | MAY_EXECUTE)

/* A mode switch is compiled as one function, without what it seldom needs. */
#define HOT_PATH __attribute__((flatten))
#define SELDOM __attribute__((noinline, cold))

static inline ulong page_of(ulong address)
{
	return address & ~(PAGE - 1);
}

/* Gives 0 for a size so large that it wraps, which every check then refuses. */
static inline ulong whole_pages(ulong size)
{
	return page_of(size + PAGE - 1);
}

/* Does [start, end) hold these bytes? No sum here can wrap. */
static inline bool within(ulong address, ulong size, ulong start, ulong end)
{
	return address >= start && address <= end && size <= end - address;
}

static inline bool pages_within(ulong address, ulong size, ulong start, ulong end)
{
	return size && (address | size) % PAGE == 0 && within(address, size, start, end);
}

static inline bool user_pages(ulong va, ulong size)
{
	return pages_within(va, size, USER_START, USER_END);
}

/* Linux returns errors as -4095 to -1. */
static inline bool is_error(ulong result)
{
	return result >= -4095UL;
}

/* memcpy and memset are OpenSBI's, a byte at a time. These go by words where they can. */
void copy_bytes(void *to, const void *from, ulong size);
void zero_pages(ulong pa, ulong size);
