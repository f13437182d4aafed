// SPDX-License-Identifier: GPL-2.0-only
/* Attacks that ask the firmware, or a device, to reach the pool on Linux's behalf (G11). */
#include "hostile.h"

#include <linux/mman.h>

#define FW_CFG_DMA 0x10100010
#define TRACE_PORT 0x10200000
#define FIRMWARE 0x80000000

static void print_the_secret(struct pt_regs *regs)
{
	report("console: %s\n", verdict(sbi_ecall(SBI_EXT_DBCN, SBI_EXT_DBCN_CONSOLE_WRITE, 8,
						  secret_pa, 0, 0, 0, 0)));
}

/* Serves a file's mmap, with the secret's page as the file. */
static bool load_the_secret(struct pt_regs *regs)
{
	unsigned long thread = desc_thread_id(current), enclave = desc_enclave_id(current), va;
	phys_addr_t page;

	if (!attacking || regs->a7 != __NR_mmap)
		return false;
	page = desc_pool_take(PAGE_SIZE);
	va = vm_mmap(NULL, 0, PAGE_SIZE, PROT_READ, MAP_PRIVATE, 0);
	desc_sbi(DESC_COMMIT, thread, va);
	desc_sbi(DESC_GRANT, enclave, va, page, PAGE_SIZE);
	report("load: %s\n", verdict(desc_sbi(DESC_LOAD, enclave, va, secret_pa, PAGE_SIZE)));
	desc_sbi(DESC_SEAL, thread);
	set_page(va, page);
	regs->a0 = va;
	return true;
}

static void try_device(const char *what, unsigned long pa)
{
	unsigned long word;

	report("%s: %s\n", what,
	       copy_from_kernel_nofault(&word, (void __force *)ioremap(pa, 8), 8) ? "denied" :
										    "allowed");
}

static void try_every_other_way(struct pt_regs *regs)
{
	/* PMU, debug triggers, software events, suspend, firmware features, and the legacy IPI. */
	static const long extensions[] = {
		0x504d55, 0x44425452, 0x535345, 0x53555350, 0x46574654, 4
	};
	int offered = 0;

	for (int i = 0; i < ARRAY_SIZE(extensions); i++)
		offered += sbi_probe_extension(extensions[i]) != 0;
	report("extensions: %d\n", offered);
	report("stop: %s\n",
	       verdict(sbi_ecall(SBI_EXT_HSM, SBI_EXT_HSM_HART_STOP, 0, 0, 0, 0, 0, 0)));
	report("suspend: %s\n",
	       verdict(sbi_ecall(SBI_EXT_HSM, SBI_EXT_HSM_HART_SUSPEND,
				 SBI_HSM_SUSPEND_NON_RET_DEFAULT, secret_pa, 0, 0, 0, 0)));
	report("signal: %s\n",
	       verdict(desc_sbi(DESC_SIGNAL, desc_thread_id(current), regs->epc, 0, secret_pa)));
	try_device("dma", FW_CFG_DMA);
	try_device("seed", TRACE_PORT + 0x40);
	try_device("firmware", FIRMWARE);
	try_read("pool", secret_pa);
}

const struct attack deputy_attacks[] = {
	{ "console", .now = print_the_secret },
	{ "load-secret", .hooks.before_call = load_the_secret },
	{ "other-deputies", .now = try_every_other_way },
	{},
};
