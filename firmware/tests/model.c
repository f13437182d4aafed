// SPDX-License-Identifier: BSD-2-Clause
/* Keeps its own account of pages and of what each hart may touch, and holds the Manager to it. */
#include "model.h"
#include "hart.h"
#include "pool.h"
#include "trace.h"

#define CACHED 8

void __asan_poison_memory_region(const volatile void *start, size_t size);
void __asan_unpoison_memory_region(const volatile void *start, size_t size);
int dprintf(int fd, const char *format, ...);
void __noreturn abort(void);

#define rule(condition) \
	((condition) ? (void)0 : (dprintf(2, "broken rule: %s\n", #condition), abort()))

static u8 pool[POOL_PAGES * PAGE] __aligned(PAGE), ordinary[ORDINARY_PAGES * PAGE] __aligned(PAGE);
static bool claimed[POOL_PAGES];

static struct cache {
	ulong enclave, loads;
	struct region regions[CACHED], windows[CACHED];
} caches[HARTS];

ulong current_hart;

ulong hart_id(void)
{
	return current_hart;
}

static void allow_region(const struct region *region)
{
	caches[current_hart].regions[caches[current_hart].loads++ % CACHED] = *region;
}

static void allow_window(const struct region *part)
{
	caches[current_hart].windows[caches[current_hart].loads++ % CACHED] = *part;
}

const struct enforcement *enforce =
	&(struct enforcement){ .allow_region = allow_region, .allow_window = allow_window };

void harts_revoke(ulong caching_regions, ulong caching_windows)
{
	for (int hart = 0; hart < HARTS; hart++) {
		if (caching_regions >> hart & 1)
			memset(caches[hart].regions, 0, sizeof(caches[hart].regions));
		if (caching_windows >> hart & 1)
			memset(caches[hart].windows, 0, sizeof(caches[hart].windows));
	}
}

void model_enter(struct enclave *enclave)
{
	if (caches[current_hart].enclave != enclave->id)
		harts_revoke(1 << current_hart, 0);
	caches[current_hart].enclave = enclave->id;
}

/* Nobody listens. The Makefile points each function of trace.c here. */
bool tracing;

void never_called(void)
{
	abort();
}

static ulong page_number(ulong pa)
{
	rule(within(pa, 1, (ulong)pool, (ulong)pool + sizeof(pool)));
	return (pa - (ulong)pool) / PAGE;
}

/* The linker puts these two around the Manager's own. The sanitizer then guards each free page. */
bool __real_pool_claim(ulong pa, ulong size);
void __real_pool_release(ulong pa, ulong size);

bool __wrap_pool_claim(ulong pa, ulong size)
{
	if (!__real_pool_claim(pa, size))
		return false;
	for (ulong page = pa; page < pa + size; page += PAGE) {
		rule(!claimed[page_number(page)]);
		claimed[page_number(page)] = true;
	}
	__asan_unpoison_memory_region((void *)pa, size);
	return true;
}

void __wrap_pool_release(ulong pa, ulong size)
{
	static const u8 zeros[PAGE];

	__real_pool_release(pa, size);
	for (ulong page = pa; page < pa + size; page += PAGE) {
		rule(claimed[page_number(page)] && !memcmp((void *)page, zeros, PAGE));
		claimed[page_number(page)] = false;
	}
	__asan_poison_memory_region((void *)pa, size);
}

void model_init(void)
{
	memory_map = (struct memory_map){ (ulong)ordinary, (ulong)ordinary + sizeof(ordinary),
					  (ulong)pool, (ulong)pool + sizeof(pool) };
	pool_init();
	__asan_poison_memory_region((void *)memory_map.pool_pages_start,
				    memory_map.pool_end - memory_map.pool_pages_start);
}

static void own(bool owned[POOL_PAGES], ulong pa, ulong size)
{
	for (ulong page = pa; page < pa + size; page += PAGE) {
		rule(!owned[page_number(page)]);
		owned[page_number(page)] = true;
	}
}

static void check_enclave(struct enclave *enclave, bool owned[POOL_PAGES])
{
	ulong end = USER_START;

	own(owned, (ulong)enclave, DESC_ENCLAVE_CONTROL_SIZE);
	own(owned, (ulong)enclave->manifest, enclave->manifest_room);
	for_each_thread(thread, enclave) {
		own(owned, (ulong)thread, DESC_THREAD_CONTROL_SIZE);
		rule(thread->window_count <= (thread->state == THREAD_IN_CALL ? MAX_WINDOWS : 0));
	}
	rule(enclave->regions.count <= MAX_REGIONS);
	for_each_region(region, regions_all(&enclave->regions)) {
		rule(region->va >= end && region->size && region->size <= USER_END - region->va);
		rule((region->va | region->size | region->pa) % PAGE == 0 && region->va < USER_END);
		if (region->pa != UNBACKED)
			own(owned, region->pa, region->size);
		end = region_end(region);
	}
}

/* Does the table, page by page, still bind and allow all that this entry does? */
static bool is_current(struct enclave *enclave, const struct region *entry)
{
	for (ulong va = entry->va; va < region_end(entry); va = page_of(va) + PAGE) {
		struct region *region = enclave ? regions_find(&enclave->regions, va) : NULL;

		if (!region || region->pa == UNBACKED ||
		    region_pa(region, va) != region_pa(entry, va) ||
		    !region_allows(region, entry->perms) || enclave->violation)
			return false;
	}
	return true;
}

static bool is_in_an_open_window(const struct region *entry)
{
	for (struct enclave *enclave = enclaves; enclave; enclave = enclave->next)
		for_each_thread(thread, enclave)
			for (struct window *window = thread->windows;
			     window < thread->windows + thread->window_count; window++)
				if (entry->va >= window->va &&
				    region_end(entry) <= window->va + window->size &&
				    entry->perms == window->perms && is_current(enclave, entry))
					return true;
	return false;
}

void model_check(void)
{
	bool owned[POOL_PAGES] = { false };

	for (struct enclave *enclave = enclaves; enclave; enclave = enclave->next)
		check_enclave(enclave, owned);
	rule(!memcmp(owned, claimed, sizeof(owned)));
	for (struct cache *cache = caches; cache < caches + HARTS; cache++) {
		for (int i = 0; i < CACHED; i++) {
			rule(is_current(enclave_by_id(cache->enclave), &cache->regions[i]));
			rule(!cache->windows[i].size || is_in_an_open_window(&cache->windows[i]));
		}
	}
}

void model_check_all_is_free(void)
{
	rule(!enclaves);
	model_check();
	memset(ordinary, 0, sizeof(ordinary));
}
