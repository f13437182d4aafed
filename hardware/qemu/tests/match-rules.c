// SPDX-License-Identifier: BSD-2-Clause
/* The ePMP's match rules, on bare metal. Prints "ok" or "WRONG" and the rule, for each. */
#include <desc/epmp.h>
#include <stdbool.h>

typedef unsigned long ulong;

#define PAGE 4096UL
#define UART ((volatile char *)0x10000000)
#define UART_HAS_ROOM 0x20
#define POWER ((volatile int *)0x100000)
#define TRACE_PORT 0x10200000UL

#define RAM 0x80000000UL
#define ORDINARY 0x81000000UL
#define POOL 0xa0000000UL /* with the default 1 GiB */

/* The same code, mapped for U-mode; and pages of data, whose entries the tests change. */
#define USER_CODE_OFFSET (0x40000000UL - RAM)
#define VA 0x10000UL

#define R EPMP_READ
#define W EPMP_WRITE
#define X EPMP_EXECUTE

#define text(name) #name
#define csr_write(csr, value) \
	asm volatile("csrw " text(csr) ", %0" : : "r"((ulong)(value)) : "memory")
#define csr_read(csr)                                              \
	({                                                         \
		ulong value;                                       \
		asm volatile("csrr %0, " text(csr) : "=r"(value)); \
		value;                                             \
	})

enum mode { USER, SUPERVISOR, ENCLAVE };
enum cause { FETCH_DENIED = 1, ILLEGAL = 2, LOAD_DENIED = 5, STORE_DENIED = 7, ALLOWED = 8 };

ulong attempt(ulong address, ulong code, ulong a2);
extern char load1[], load8[], store1[], store8[], atomic8[], reserve8[], jump[], write_guard[],
	write_entry[], by_sret[];

static ulong root[512] __attribute__((aligned(PAGE))), middle[512] __attribute__((aligned(PAGE))),
	leaves[512] __attribute__((aligned(PAGE)));

static void print(const char *text)
{
	for (; *text; *UART = *text++)
		while (!(UART[5] & UART_HAS_ROOM))
			;
}

static void expect(bool holds, const char *rule)
{
	print(holds ? "ok " : "WRONG ");
	print(rule);
	print("\n");
}

#define TABLE(table) ((ulong)(table) >> 2 | 0x01)
#define LEAF(pa) ((pa) >> 2 | 0xcf)
#define USER_LEAF(pa) (LEAF(pa) | 0x10)

static void map(ulong va, ulong pa)
{
	leaves[va / PAGE] = USER_LEAF(pa);
	asm volatile("sfence.vma" : : : "memory");
}

static void entry(int index, int kind, ulong va, ulong pa, ulong size, int perms)
{
	csr_write(CSR_EPMP_VA, va);
	csr_write(CSR_EPMP_PA, pa);
	csr_write(CSR_EPMP_SIZE, size);
	csr_write(CSR_EPMP_CONFIG, EPMP_CONFIG(index, kind, perms));
}

static void guard(ulong base, ulong size)
{
	csr_write(CSR_EPMP_GUARD_BASE, base);
	csr_write(CSR_EPMP_GUARD_SIZE, size);
}

static void allow_probes(void)
{
	entry(EPMP_ENTRIES - 1, EPMP_REGION, RAM + USER_CODE_OFFSET, RAM, PAGE, X);
}

static void start_afresh(void)
{
	csr_write(CSR_EPMP_REVOKE, EPMP_REGION);
	csr_write(CSR_EPMP_REVOKE, EPMP_WINDOW);
	allow_probes();
	guard(POOL, 16 * PAGE);
	for (ulong offset = 0; offset < 4 * PAGE; offset += PAGE)
		map(VA + offset, POOL + offset);
}

static ulong try(enum mode mode, char *code, ulong address)
{
	const ulong sum = 1 << 18, from_supervisor = 1 << 11;
	ulong cause;

	csr_write(mstatus, sum | (mode == SUPERVISOR ? from_supervisor : 0));
	csr_write(CSR_EPMP_ENTER, mode == ENCLAVE);
	cause = attempt(address, (ulong)code + (mode == SUPERVISOR ? 0 : USER_CODE_OFFSET),
			(ulong)load8 + USER_CODE_OFFSET);
	return cause == ALLOWED + 1 ? ALLOWED : cause;
}

#define rule(mode, code, address, cause, text) expect(try(mode, code, address) == (cause), text)

static void the_guard(void)
{
	rule(SUPERVISOR, load8, VA, LOAD_DENIED, "guard: S-mode cannot read");
	rule(SUPERVISOR, store8, VA, STORE_DENIED, "guard: S-mode cannot write");
	rule(USER, load8, VA, LOAD_DENIED, "guard: U-mode cannot read");
	rule(USER, jump, VA, FETCH_DENIED, "guard: U-mode cannot run");
	rule(SUPERVISOR, jump, POOL, FETCH_DENIED, "guard: S-mode cannot run");
	rule(SUPERVISOR, write_guard, 0, ILLEGAL, "guard: S-mode cannot move it");
	rule(ENCLAVE, write_entry, 0, ILLEGAL, "guard: an enclave cannot write an entry");
	rule(SUPERVISOR, load8, TRACE_PORT, LOAD_DENIED, "port: S-mode cannot read it");
	rule(SUPERVISOR, store8, TRACE_PORT + 8, STORE_DENIED, "port: S-mode cannot write it");

	guard(POOL + 101, 3 * PAGE - 13);
	rule(SUPERVISOR, load1, VA + 100, ALLOWED, "odd guard: the byte before");
	rule(SUPERVISOR, load1, VA + 101, LOAD_DENIED,
	     "odd guard: its first byte, in the same page");
	rule(SUPERVISOR, load8, VA + 96, LOAD_DENIED, "odd guard: a word across its start");
	rule(SUPERVISOR, load1, VA + 3 * PAGE + 88, ALLOWED, "odd guard: the byte after");
	rule(SUPERVISOR, load1, VA + 3 * PAGE + 87, LOAD_DENIED, "odd guard: its last byte");
}

static void windows(void)
{
	entry(0, EPMP_WINDOW, 0, POOL + 19, 21, R);
	rule(SUPERVISOR, load1, VA + 19, ALLOWED, "window: its first byte");
	rule(SUPERVISOR, load1, VA + 18, LOAD_DENIED, "window: the byte before one just allowed");
	rule(SUPERVISOR, load1, VA + 39, ALLOWED, "window: its last byte");
	rule(SUPERVISOR, load1, VA + 40, LOAD_DENIED, "window: the byte after one just allowed");
	rule(SUPERVISOR, load8, VA + 32, ALLOWED, "window: its last word");
	rule(SUPERVISOR, load8, VA + 33, LOAD_DENIED, "window: a word across its end");
	rule(SUPERVISOR, load8, VA + 16, LOAD_DENIED, "window: a word across its start");
	rule(SUPERVISOR, store1, VA + 20, STORE_DENIED, "window: against its direction");
	rule(SUPERVISOR, load1, POOL + 19, ALLOWED, "window: by any virtual address");
	rule(ENCLAVE, load1, VA + 19, LOAD_DENIED, "window: nothing to an enclave");
	entry(1, EPMP_WINDOW, 0, POOL + 40, 8, R);
	rule(SUPERVISOR, load8, VA + 36, LOAD_DENIED, "window: a word across two windows");
	entry(2, EPMP_WINDOW, 0, POOL + PAGE, PAGE, R | W | X);
	rule(USER, jump, VA + PAGE, FETCH_DENIED, "window: never runs");
	entry(3, EPMP_WINDOW, 0, POOL + 100, 0, R);
	rule(SUPERVISOR, load1, VA + 100, LOAD_DENIED, "window: an empty one opens nothing");
	entry(3, EPMP_WINDOW, 0, -PAGE, 2 * PAGE + POOL, R);
	rule(SUPERVISOR, load1, VA + 100, LOAD_DENIED, "window: does not wrap around");
}

static void straddling(void)
{
	volatile ulong *last_word = (ulong *)(POOL + PAGE - 8);

	*last_word = ~0UL;
	entry(0, EPMP_WINDOW, 0, POOL, PAGE, R | W);
	rule(SUPERVISOR, load8, VA + PAGE - 4, LOAD_DENIED, "straddle: a load into a closed page");
	rule(SUPERVISOR, store8, VA + PAGE - 4, STORE_DENIED,
	     "straddle: a store into a closed page");
	expect(*last_word == ~0UL, "straddle: a refused store changes nothing");
	entry(1, EPMP_WINDOW, 0, POOL + PAGE, 4, R | W);
	rule(SUPERVISOR, store8, VA + PAGE - 4, ALLOWED, "straddle: each page's part has an entry");
	rule(SUPERVISOR, store8, VA + PAGE - 3, STORE_DENIED, "straddle: one byte more");
	entry(2, EPMP_REGION, VA, POOL, 2 * PAGE, R);
	map(VA + PAGE, POOL + 2 * PAGE);
	rule(ENCLAVE, load8, VA + PAGE - 4, LOAD_DENIED, "straddle: into a remapped page");
}

static bool atomic_denied(ulong address)
{
	ulong cause = try(SUPERVISOR, atomic8, address);

	return cause == STORE_DENIED || cause == LOAD_DENIED;
}

static void atomics(void)
{
	entry(0, EPMP_WINDOW, 0, POOL, 8, R | W);
	entry(1, EPMP_WINDOW, 0, POOL + 8, 8, W);
	entry(2, EPMP_WINDOW, 0, POOL + 16, 8, R);
	entry(3, EPMP_WINDOW, 0, POOL + 24, 4, R | W);
	rule(SUPERVISOR, atomic8, VA, ALLOWED, "atomic: in a read-write window");
	expect(atomic_denied(VA + 8), "atomic: cannot read a write-only window");
	expect(atomic_denied(VA + 16), "atomic: cannot write a read-only window");
	expect(atomic_denied(VA + 24), "atomic: wider than its window");
	rule(SUPERVISOR, reserve8, VA + 8, LOAD_DENIED, "atomic: lr is a read");
	entry(4, EPMP_WINDOW, 0, POOL + PAGE, PAGE, W);
	entry(5, EPMP_WINDOW, 0, POOL + PAGE, 8, R);
	rule(SUPERVISOR, store8, VA + PAGE + 8, ALLOWED, "atomic: a write-only page is cached");
	expect(atomic_denied(VA + PAGE + 8), "atomic: and still cannot be read");
	rule(SUPERVISOR, atomic8, VA + PAGE, ALLOWED, "atomic: two windows give both directions");
}

static void regions(void)
{
	rule(ENCLAVE, load8, VA, LOAD_DENIED, "region: none, no access");
	expect(csr_read(CSR_EPMP_FAULT) == POOL, "region: the fault's physical address");
	entry(0, EPMP_REGION, VA, POOL, 2 * PAGE + 5, R);
	rule(ENCLAVE, load8, VA, ALLOWED, "region: its first word");
	expect(csr_read(CSR_EPMP_FAULT) == EPMP_NO_FAULT, "region: no fault is left over");
	rule(USER, load8, VA, LOAD_DENIED, "region: nothing to a plain process");
	rule(SUPERVISOR, by_sret, VA, LOAD_DENIED, "region: nothing after a plain sret");
	rule(SUPERVISOR, load8, VA, LOAD_DENIED, "region: nothing to S-mode");
	rule(ENCLAVE, store8, VA, STORE_DENIED, "region: writing needs W");
	rule(ENCLAVE, jump, VA, FETCH_DENIED, "region: running needs X");
	rule(ENCLAVE, load1, VA + 2 * PAGE + 4, ALLOWED, "region: its last byte");
	rule(ENCLAVE, load1, VA + 2 * PAGE + 5, LOAD_DENIED, "region: the byte after");
	map(VA, POOL + PAGE);
	rule(ENCLAVE, load8, VA, LOAD_DENIED, "region: another page of the same region");
	map(VA + 8 * PAGE, POOL);
	rule(ENCLAVE, load8, VA + 8 * PAGE, LOAD_DENIED, "region: an alias");
	map(VA, ORDINARY);
	rule(ENCLAVE, load8, VA, LOAD_DENIED, "region: ordinary memory");
}

static void caching(void)
{
	entry(0, EPMP_REGION, VA, POOL, PAGE, R);
	entry(1, EPMP_WINDOW, 0, POOL + PAGE, PAGE, R);
	try(ENCLAVE, load8, VA);
	try(SUPERVISOR, load8, VA + PAGE);
	entry(0, EPMP_OFF, 0, 0, 0, 0);
	entry(1, EPMP_OFF, 0, 0, 0, 0);
	rule(ENCLAVE, load8, VA, ALLOWED, "cache: evicting a region keeps its translations");
	csr_write(CSR_EPMP_REVOKE, EPMP_WINDOW);
	rule(SUPERVISOR, load8, VA + PAGE, LOAD_DENIED, "cache: revoking windows drops theirs");
	rule(ENCLAVE, load8, VA, ALLOWED, "cache: and leaves the enclave's");
	csr_write(CSR_EPMP_REVOKE, EPMP_REGION);
	allow_probes();
	rule(ENCLAVE, load8, VA, LOAD_DENIED, "cache: revoking regions drops those");
}

static void page_walks(void)
{
	volatile ulong *table_in_pool = (ulong *)(POOL + 8 * PAGE);
	const ulong far = 1 << 21;

	table_in_pool[0] = USER_LEAF(ORDINARY);
	middle[1] = TABLE(table_in_pool);
	entry(0, EPMP_WINDOW, 0, POOL + 8 * PAGE, PAGE, R | W);
	entry(1, EPMP_REGION, far, ORDINARY, PAGE, R);
	rule(SUPERVISOR, load8, far, LOAD_DENIED, "walk: never through the pool, even in a window");
	rule(ENCLAVE, load8, far, LOAD_DENIED, "walk: nor for an enclave");
	guard(POOL, PAGE);
	rule(ENCLAVE, load8, far, ALLOWED, "walk: the same table outside the guard");
}

int main(void)
{
	static void (*const groups[])(void) = { the_guard, windows, straddling, atomics,
						regions,   caching, page_walks };

	csr_write(pmpaddr0, ~0UL);
	csr_write(pmpcfg0, 0x1f);
	root[0] = TABLE(middle);
	root[1] = USER_LEAF(RAM);
	root[2] = LEAF(RAM);
	middle[0] = TABLE(leaves);
	middle[TRACE_PORT >> 21] = LEAF(TRACE_PORT);
	csr_write(satp, 8UL << 60 | (ulong)root / PAGE);

	for (ulong i = 0; i < sizeof(groups) / sizeof(*groups); i++) {
		start_afresh();
		groups[i]();
	}
	print("done\n");
	*POWER = 0x5555;
	for (;;)
		;
}
