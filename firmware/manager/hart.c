// SPDX-License-Identifier: BSD-2-Clause
/*
 * The lock, and revoking across harts. A hart that waits for either keeps serving the others'
 * requests: the lock's holder may be waiting for it, and so may OpenSBI on a third hart.
 */
#include "hart.h"
#include "enforce.h"

#include <sbi/sbi_ipi.h>
#include <sbi/sbi_scratch.h>

/* The lock is mostly held for less time than it takes to sleep and wake. */
#define SPINS_BEFORE_SLEEP 20

enum { REVOKE_REGIONS = 1, REVOKE_WINDOWS = 2 };

struct hart harts[MAX_HARTS];

static ulong locked, sleeping_for_lock, revoking_hart;
static u32 revoke_event;

/* Says that this hart spins. An emulator then runs the one that it waits for. */
static void pause(void)
{
	__asm__ volatile(".insn i 0x0f, 0, x0, x0, 0x010");
}

/* OpenSBI polls this queue while it waits for a remote fence, and never pauses. */
int __real_sbi_fifo_dequeue(void *queue, void *item);

int __wrap_sbi_fifo_dequeue(void *queue, void *item)
{
	static bool was_empty[MAX_HARTS];
	int error = __real_sbi_fifo_dequeue(queue, item);

	if (error && was_empty[hart_id() % MAX_HARTS])
		pause();
	was_empty[hart_id() % MAX_HARTS] = error;
	return error;
}

static void sleep_and_serve(void)
{
	ulong enabled = csr_swap(CSR_MIE, MIP_MSIP);

	wfi();
	csr_write(CSR_MIE, enabled);
	sbi_ipi_process();
}

static void wake(ulong hart)
{
	sbi_ipi_raw_send(sbi_hartid_to_hartindex(hart));
}

static bool try_lock(void)
{
	return !__atomic_exchange_n(&locked, 1, __ATOMIC_SEQ_CST);
}

static SELDOM void wait_for_lock(void)
{
	for (int spins = 0; spins < SPINS_BEFORE_SLEEP; spins++) {
		pause();
		if (try_lock())
			return;
	}
	__atomic_fetch_or(&sleeping_for_lock, 1UL << hart_id(), __ATOMIC_SEQ_CST);
	while (!try_lock())
		sleep_and_serve();
	__atomic_fetch_and(&sleeping_for_lock, ~(1UL << hart_id()), __ATOMIC_SEQ_CST);
}

void manager_lock(void)
{
	if (!try_lock())
		wait_for_lock();
}

static SELDOM void wake_all(ulong sleepers)
{
	for (ulong hart = 0; hart < MAX_HARTS; hart++)
		if (sleepers & 1UL << hart)
			wake(hart);
}

void manager_unlock(void)
{
	ulong sleepers;

	__atomic_exchange_n(&locked, 0, __ATOMIC_SEQ_CST);
	sleepers = __atomic_load_n(&sleeping_for_lock, __ATOMIC_RELAXED);
	if (sleepers)
		wake_all(sleepers);
}

static void revoke_here(ulong requests)
{
	if (requests & REVOKE_REGIONS) {
		enforce->revoke_regions();
		harts[hart_id()].lost_regions = true;
	}
	if (requests & REVOKE_WINDOWS)
		enforce->revoke_windows();
}

static void serve_request(struct sbi_scratch *scratch)
{
	struct hart *self = &harts[hart_id()];
	ulong requests = __atomic_load_n(&self->requests, __ATOMIC_ACQUIRE);
	ulong waiter = revoking_hart;

	revoke_here(requests);
	__atomic_fetch_and(&self->requests, ~requests, __ATOMIC_SEQ_CST);
	wake(waiter);
}

static ulong requests_for(ulong hart, ulong caching_regions, ulong caching_windows)
{
	return (caching_regions >> hart & 1 ? REVOKE_REGIONS : 0) |
	       (caching_windows >> hart & 1 ? REVOKE_WINDOWS : 0);
}

static SELDOM void revoke_on_others(ulong others, ulong caching_regions, ulong caching_windows)
{
	/* defence G9-every-hart { */
	revoking_hart = hart_id();
	for (ulong hart = 0; hart < MAX_HARTS; hart++)
		if (others & 1UL << hart)
			__atomic_store_n(&harts[hart].requests,
					 requests_for(hart, caching_regions, caching_windows),
					 __ATOMIC_SEQ_CST);
	sbi_ipi_send_many(others, 0, revoke_event, NULL);
	for (ulong hart = 0; hart < MAX_HARTS; hart++)
		while (__atomic_load_n(&harts[hart].requests, __ATOMIC_ACQUIRE))
			sleep_and_serve();
	/* } */
}

void harts_revoke(ulong caching_regions, ulong caching_windows)
{
	ulong self = hart_id(), others = (caching_regions | caching_windows) & ~(1UL << self);

	revoke_here(requests_for(self, caching_regions, caching_windows));
	if (others)
		revoke_on_others(others, caching_regions, caching_windows);
}

int harts_init(void)
{
	static const struct sbi_ipi_event_ops revoke = { .name = "DESC", .process = serve_request };
	int event = sbi_ipi_event_create(&revoke);

	revoke_event = event;
	return MIN(event, 0);
}
