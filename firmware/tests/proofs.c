// SPDX-License-Identifier: BSD-2-Clause
/*
 * For CBMC, which checks each function here for all inputs. The claims are in 128-bit arithmetic,
 * where no sum wraps. The Makefile bounds the number of regions, and nothing else.
 */
#include "../manager/region.c"

typedef unsigned __int128 wide;

#define claim(condition) __CPROVER_assert(condition, #condition)

ulong nondet_word(void);

void prove_within(ulong address, ulong size, ulong start, ulong end)
{
	claim(within(address, size, start, end) ==
	      (address >= start && (wide)address + size <= end));
}

void prove_user_pages(ulong va, ulong size)
{
	claim(user_pages(va, size) == (size && va % PAGE == 0 && size % PAGE == 0 &&
				       va >= USER_START && (wide)va + size <= USER_END));
}

void prove_whole_pages(ulong size)
{
	ulong rounded = whole_pages(size);

	claim(rounded % PAGE == 0);
	claim(size > -PAGE ? rounded == 0 : rounded >= size && rounded - size < PAGE);
}

static struct regions table;

static bool is_well_formed(void)
{
	bool good = true;

	for (ulong i = 0; i < table.count; i++)
		good &= user_pages(table.at[i].va, table.at[i].size) &&
			(!i || region_end(&table.at[i - 1]) <= table.at[i].va) &&
			table.at[i].pa % PAGE == 0;
	return good;
}

static void any_table(void)
{
	table.count = nondet_word();
	__CPROVER_assume(table.count <= MAX_REGIONS);
	for (ulong i = 0; i < MAX_REGIONS; i++) {
		table.at[i] = (struct region){ nondet_word(), nondet_word(), nondet_word(),
					       nondet_word() % 16 };
		__CPROVER_assume(table.at[i].pa < 1UL << 56);
	}
	__CPROVER_assume(is_well_formed());
}

/* What the table says of one byte, found the slow way. A size of 0 means that it is not mapped. */
static struct region meaning_of(ulong va)
{
	struct region meaning = { 0 };

	for (ulong i = 0; i < table.count; i++)
		if (table.at[i].va <= va && va < (wide)table.at[i].va + table.at[i].size)
			meaning = (struct region){ va, 1,
						   table.at[i].pa == UNBACKED ?
							   UNBACKED :
							   table.at[i].pa + va - table.at[i].va,
						   table.at[i].perms };
	return meaning;
}

static bool allows(ulong va, ulong perms)
{
	struct region meaning = meaning_of(va);

	return meaning.size && region_allows(&meaning, perms);
}

void prove_find(ulong va)
{
	struct region *found;

	any_table();
	found = regions_find(&table, va);
	claim(found ? found->va <= va && va < region_end(found) : !meaning_of(va).size);
}

/* A window is as large as this says, so it must hold only allowed bytes, and all that it can. */
void prove_reach(ulong va, ulong size, ulong perms, ulong offset)
{
	ulong reach;

	any_table();
	reach = regions_reach(&table, va, size, perms);
	claim(reach <= size && (wide)va + reach <= MAX(USER_END, va));
	claim(offset >= reach || allows(va + offset, perms));
	claim(reach == size || !allows(va + reach, perms));
}

void prove_overlapping(ulong va, ulong size, ulong index)
{
	struct span span;

	any_table();
	__CPROVER_assume(index < table.count);
	span = regions_overlapping(&table, va, size);
	claim((span.first <= &table.at[index] && &table.at[index] < span.end) ==
	      (size && table.at[index].va < (wide)va + size && va < region_end(&table.at[index])));
}
