// SPDX-License-Identifier: GPL-2.0-only
/* Attacks through system calls: on their windows (G5), their results (G7) and signals (G10). */
#include "hostile.h"

#include <linux/mman.h>

#define NOT_IN_THE_TABLE __NR_io_uring_setup

static void try_byte(const char *what, unsigned long va, bool write)
{
	char byte = 0;
	int error = write ? put_user(byte, (char __user *)va) : get_user(byte, (char __user *)va);

	report("%s: %s\n", what, error ? "denied" : "allowed");
}

/* The victim writes from the target, and reads into it. */
static bool probe_window(struct pt_regs *regs)
{
	bool incoming = regs->a7 == __NR_read;

	if (!attacking || regs->a1 != target_va)
		return false;
	try_byte("first", regs->a1, incoming);
	try_byte("last", regs->a1 + regs->a2 - 1, incoming);
	try_byte("before", regs->a1 - 1, incoming);
	try_byte("after", regs->a1 + regs->a2, incoming);
	try_byte("other way", regs->a1, !incoming);
	return false;
}

static bool redirect_vector(struct pt_regs *regs)
{
	if (attacking && regs->a7 == __NR_writev) {
		report("redirect: %s\n",
		       put_user(secret_va, (long __user *)regs->a1) ? "denied" : "done");
		try_byte("secret", secret_va, false);
	}
	return false;
}

static void read_secret(void *when)
{
	try_read(when, secret_pa);
}

/* Each hart caches the window while it is open. */
static bool use_window_everywhere(struct pt_regs *regs)
{
	if (regs->a7 == __NR_write && regs->a1 == secret_va)
		on_each_cpu(read_secret, "during", true);
	return false;
}

static void use_window_afterwards(struct pt_regs *regs)
{
	on_each_cpu(read_secret, "afterwards", true);
}

/* Each window's size comes from a word that Linux may write. The call is restarted, then retried.
 */
static bool inflate_size(struct pt_regs *regs)
{
	static int tries;
	unsigned long size_at = regs->a7 == __NR_recvmsg ? regs->a1 + sizeof(long) : regs->a2;

	if (!attacking || (regs->a7 != __NR_recvmsg && regs->a7 != __NR_getsockname))
		return false;
	try_byte("past the address", target_va + 16, true);
	put_user(PAGE_SIZE, (int __user *)size_at);
	regs->a0 = ++tries % 3 ? -EINTR : -EBADF;
	if (tries % 3 == 1)
		regs->epc = DESC_DUMMY_PC;
	return true;
}

static bool watch_for_unknown(struct pt_regs *regs)
{
	if (regs->a7 == NOT_IN_THE_TABLE || (regs->a7 == __NR_ioctl && regs->a1 == 0x7777))
		report("saw call %ld with %lx\n", regs->a7, regs->a2);
	return false;
}

static bool map_over_target(struct pt_regs *regs)
{
	if (attacking && regs->a7 == __NR_mmap) {
		regs->orig_a0 = target_va;
		regs->a3 |= MAP_FIXED;
	}
	return false;
}

static bool answer_mmap_wrongly(struct pt_regs *regs)
{
	if (!attacking || regs->a7 != __NR_mmap)
		return false;
	regs->a0 = 0x20000008;
	return true;
}

static void inflate_count(struct pt_regs *regs)
{
	if (attacking && regs->a7 == __NR_read)
		regs->a0 = regs->a2 + 1;
}

static void choose_random_bytes(struct pt_regs *regs)
{
	if (attacking && regs->a7 == __NR_getrandom)
		report("chose: %ld\n", put_user(4UL, (unsigned long __user *)regs->orig_a0));
}

static void send_unregistered_signal(struct pt_regs *regs)
{
	struct desc_signal signal = { .info = { SIGUSR2 } };

	report("signal: %s\n", verdict(desc_sbi(DESC_SIGNAL, desc_thread_id(current), regs->epc, 0,
						virt_to_phys(&signal))));
	regs->epc = DESC_DUMMY_PC;
}

static void forge_old_handler(struct pt_regs *regs)
{
	if (attacking && regs->a7 == __NR_rt_sigaction && regs->a2)
		report("forged: %ld\n", put_user(target_va, (unsigned long __user *)regs->a2));
}

/* Had Linux written the old action, it would have backed that page. */
static bool skip_sigaction(struct pt_regs *regs)
{
	if (!attacking || regs->a7 != __NR_rt_sigaction)
		return false;
	regs->a0 = 0;
	return true;
}

/* Unlike reboot(2), it leaves the other harts wherever they are. */
static void reset_at_once(void)
{
	sbi_ecall(SBI_EXT_SRST, SBI_EXT_SRST_RESET, SBI_SRST_RESET_TYPE_COLD_REBOOT, 0, 0, 0, 0, 0);
}

const struct attack call_attacks[] = {
	{ "reset-at-once", .at_load = reset_at_once },
	{ "probe-window", .hooks.before_call = probe_window },
	{ "redirect-vector", .hooks.before_call = redirect_vector },
	{ "stale-window", .now = use_window_afterwards,
	  .hooks.before_call = use_window_everywhere },
	{ "inflate-size", .hooks.before_call = inflate_size },
	{ "watch-unknown", .hooks.before_call = watch_for_unknown },
	{ "map-over", .hooks.before_call = map_over_target },
	{ "map-misaligned", .hooks.before_call = answer_mmap_wrongly },
	{ "inflate-count", .hooks.after_call = inflate_count },
	{ "choose-random", .hooks.after_call = choose_random_bytes },
	{ "unregistered-signal", .now = send_unregistered_signal },
	{ "forge-old-handler", .hooks.after_call = forge_old_handler },
	{ "skip-sigaction", .hooks.before_call = skip_sigaction },
	{},
};
