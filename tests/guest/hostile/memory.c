// SPDX-License-Identifier: GPL-2.0-only
/* Attacks on memory itself: reading it (G1), remapping it (G6) and harvesting it (G8). */
#include "hostile.h"

static void read_here(void *unused)
{
	try_read("read", secret_pa);
}

static void touch_on_every_hart(struct pt_regs *regs)
{
	int hart;

	for_each_online_cpu(hart)
		smp_call_function_single(hart, read_here, NULL, true);
	report("write: %s\n", put_user(0, (long __user *)secret_va) ? "denied" : "done");
}

/* Puts the secret's page under memory that the current enclave has not touched yet. */
static void grant_the_secret(struct pt_regs *regs)
{
	struct sbiret answer = desc_sbi(DESC_GRANT, desc_enclave_id(current), target_va,
					secret_pa & PAGE_MASK, PAGE_SIZE);

	report("grant: %s\n", verdict(answer));
	if (!answer.error)
		set_page(target_va, secret_pa);
}

static void alias(struct pt_regs *regs)
{
	set_page(target_va, secret_pa);
}

static void swap_pages(struct pt_regs *regs)
{
	set_page(secret_va, pa_of(target_va));
	set_page(target_va, secret_pa);
}

static void point_at_ordinary_memory(struct pt_regs *regs)
{
	set_page(target_va, virt_to_phys((void *)get_zeroed_page(GFP_KERNEL)));
}

static void make_writable(struct pt_regs *regs)
{
	set_page(target_va, pa_of(target_va));
}

static void put_a_fresh_page_under(struct pt_regs *regs)
{
	phys_addr_t fresh = desc_pool_take(PAGE_SIZE);
	struct sbiret answer =
		desc_sbi(DESC_GRANT, desc_enclave_id(current), target_va, fresh, PAGE_SIZE);

	report("grant: %s\n", verdict(answer));
	if (!answer.error)
		set_page(target_va, fresh);
}

/* Across a reboot, each boot keeps to one half of the pool, so only the attack finds leftovers. */
static size_t half_of_pool(void)
{
	return PAGE_ALIGN_DOWN((desc_pool_end - desc_pool_start) / 2);
}

static void keep_lower_half(void)
{
	desc_pool_take(half_of_pool());
}

static void keep_upper_half(void)
{
	phys_addr_t lower = desc_pool_take(half_of_pool());

	desc_pool_take(desc_pool_end - lower - half_of_pool());
	desc_pool_give_back(lower, half_of_pool());
}

static void tell_where(struct pt_regs *regs)
{
	report("secret_pa=0x%lx\n", secret_pa);
}

const struct attack memory_attacks[] = {
	{ "touch", .now = touch_on_every_hart },
	{ "grant-secret", .now = grant_the_secret },
	{ "alias", .now = alias },
	{ "swap", .now = swap_pages },
	{ "ordinary", .now = point_at_ordinary_memory },
	{ "make-writable", .now = make_writable },
	{ "regrant", .now = put_a_fresh_page_under },
	{ "before-reboot", keep_lower_half, tell_where },
	{ "after-reboot", keep_upper_half, grant_the_secret },
	{},
};
