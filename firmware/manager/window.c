// SPDX-License-Identifier: BSD-2-Clause
/* Windows (G5). One belongs to its call, not to a hart: a call can sleep and wake on another. */
#include "window.h"
#include "hart.h"
#include "trace.h"

/* Nearly every call has this many at most, and Linux touches them at once, on this hart. */
#define WINDOWS_LOADED_AHEAD 4

static ulong windows_ever_opened;

void window_add(struct thread *thread, ulong va, ulong size, ulong perms)
{
	/* Only what the program could touch now: Linux chooses what is mapped beside it later. */
	size = regions_reach(&thread->enclave->regions, va, size, perms);
	if (!size)
		return;
	/* defence G5-exact-window { */
	thread->windows[thread->window_count++] = (struct window){ va, size, perms };
	/* } */
}

/* Lets this hart at the part of a window that lies in the region of @va. */
static bool allow_part(struct thread *thread, const struct window *window, ulong va)
{
	struct region *region = regions_find(&thread->enclave->regions, va);
	ulong start, end;

	if (!region || region->pa == UNBACKED || !region_allows(region, window->perms))
		return false;
	start = MAX(window->va, region->va);
	end = MIN(window->va + window->size, region_end(region));
	enforce->allow_window(
		&(struct region){ start, end - start, region_pa(region, start), window->perms });
	thread->harts_caching_windows |= 1UL << hart_id();
	return true;
}

void windows_open(struct thread *thread)
{
	thread->first_window_id = windows_ever_opened + 1;
	windows_ever_opened += thread->window_count;
	trace_windows(thread, true);
	for (ulong i = 0; i < MIN(thread->window_count, WINDOWS_LOADED_AHEAD); i++)
		allow_part(thread, &thread->windows[i], thread->windows[i].va);
}

void windows_close(struct thread *thread)
{
	if (!thread->window_count)
		return;
	/* defence G5-close-window { */
	harts_revoke(0, thread->harts_caching_windows);
	/* } */
	trace_windows(thread, false);
	thread->harts_caching_windows = thread->window_count = thread->last_window_used = 0;
}

/* Whose page is this, and at which of its addresses? */
static struct enclave *owner_of(const struct access *access, ulong *va)
{
	/* Linux nearly always uses the program's own address, which is quick to look up. */
	*va = access->va;
	for (struct enclave *enclave = enclaves; enclave; enclave = enclave->next) {
		struct region *region = regions_find(&enclave->regions, *va);

		if (region && region->pa != UNBACKED && region_pa(region, *va) == access->pa)
			return enclave;
	}
	for (struct enclave *enclave = enclaves; enclave; enclave = enclave->next) {
		for_each_region(region, regions_all(&enclave->regions)) {
			*va = region->va + (access->pa - region->pa);
			if (region->pa != UNBACKED && access->pa - region->pa < region->size)
				return enclave;
		}
	}
	return NULL;
}

/* Linux goes through a vector's buffers in order, so the search goes on from its last find. */
static struct window *window_holding(struct thread *thread, ulong va, const struct access *access)
{
	for (ulong i = 0; i < thread->window_count; i++) {
		ulong index = (thread->last_window_used + i) % thread->window_count;
		struct window *window = &thread->windows[index];

		if (window->perms & access->needs &&
		    within(va, access->size, window->va, window->va + window->size)) {
			thread->last_window_used = index;
			return window;
		}
	}
	return NULL;
}

bool window_refill(const struct access *access)
{
	ulong va;
	struct enclave *enclave = owner_of(access, &va);

	if (!enclave)
		return false;
	for_each_thread(thread, enclave) {
		struct window *window = window_holding(thread, va, access);

		if (window)
			return allow_part(thread, window, va);
	}
	return false;
}
