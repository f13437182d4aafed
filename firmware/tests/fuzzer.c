// SPDX-License-Identifier: BSD-2-Clause
/* Reads libFuzzer's input as the moves of a program and of a kernel, both of which may be hostile.
 */
#include "binding.h"
#include "enclave-memory.h"
#include "linux-traps.h"
#include "model.h"
#include "pool.h"
#include "syscall.h"
#include "window.h"

#include <asm/unistd.h>

/* The program's memory lies in these few pages, so that ranges often meet. */
#define FIRST_VA 0x10000000UL
#define VA_PAGES 48
#define STACK_PAGES 4

static const u8 *input, *input_end;
static ulong first_enclave;

static ulong byte(void)
{
	return input < input_end ? *input++ : 0;
}

static ulong pool_page(ulong index)
{
	return memory_map.pool_start + index * PAGE;
}

static ulong any_va(void)
{
	return FIRST_VA + byte() % VA_PAGES * PAGE;
}

static ulong any_word(void)
{
	static const ulong edges[] = { -1,	  -PAGE,       1UL << 63, USER_END, USER_END - PAGE,
				       1UL << 32, MAX_BUFFERS, -4096 + 1 };

	switch (byte() % 8) {
	case 0:
		return byte();
	case 1:
		return byte() % 16 * PAGE;
	case 2:
	case 3:
		return any_va();
	case 4:
		return any_va() + (signed char)byte() * 4;
	case 5:
		return pool_page(POOL_PAGES - byte());
	case 6:
		return memory_map.ordinary_start + byte() % 3 * PAGE;
	default:
		return edges[byte() % array_size(edges)] + byte() % 2 * byte();
	}
}

static long sbi(ulong function, ulong a0, ulong a1, ulong a2, ulong a3, ulong a4, ulong a5)
{
	ulong value;

	return manager_call(function, (ulong[]){ a0, a1, a2, a3, a4, a5 }, &value);
}

static struct enclave *any_enclave(void)
{
	return enclaves && enclaves->next && byte() % 2 ? enclaves->next : enclaves;
}

static struct thread *any_thread(void)
{
	struct enclave *enclave = any_enclave();
	struct thread *thread = enclave ? enclave->threads : NULL;

	return thread && thread->next && byte() % 2 ? thread->next : thread;
}

/* An honest beginning. With a manifest, the input writes its header and makes the start. */
static void launch(bool measured)
{
	const ulong stack = FIRST_VA, trampoline = FIRST_VA + 8 * PAGE, rw = MAY_READ | MAY_WRITE;
	struct desc_manifest *manifest = (void *)memory_map.ordinary_start;
	ulong id = first_enclave = sbi(DESC_CREATE, pool_page(1), 1, 0, 0, 0, 0);

	sbi(DESC_PLACE, id, trampoline, PAGE, MAY_READ | MAY_EXECUTE, 0, 0);
	sbi(DESC_GRANT, id, trampoline, pool_page(80), PAGE, 0, 0);
	sbi(DESC_PLACE, id, stack, STACK_PAGES * PAGE, rw, 0, 0);
	sbi(DESC_GRANT, id, stack, pool_page(81), STACK_PAGES * PAGE, 0, 0);
	if (measured) {
		copy_bytes(manifest->magic, DESC_MANIFEST_MAGIC, sizeof(manifest->magic));
		for (ulong *field = &manifest->movable; field < &manifest->segments[1].in_loader;
		     field++)
			*field = any_word();
		sbi(DESC_MANIFEST, id, pool_page(90), (ulong)manifest, 0, 0, 0);
		sbi(DESC_PLACE, id, stack - DESC_MEASURED_STACK_SIZE, DESC_MEASURED_STACK_SIZE, rw,
		    0, 0);
		sbi(DESC_LOAD, id, stack + 8 * byte(), (ulong)&manifest->movable, 128, 0, 0);
	}
	sbi(DESC_START, id, pool_page(70), 0, stack, FIRST_VA + 24 * PAGE, trampoline);
}

static void program_calls(struct thread *thread)
{
	static const ulong often[] = { __NR_mmap,    __NR_munmap,  __NR_mprotect, __NR_mremap,
				       __NR_brk,     __NR_madvise, __NR_read,	  __NR_writev,
				       __NR_recvmsg, __NR_clone };
	struct shown shown = { 0 };

	if (thread->state != THREAD_STOPPED || thread->enclave->violation)
		return;
	thread->registers.x[A7] =
		byte() % 2 ? byte() * 2 + byte() % 2 : often[byte() % array_size(often)];
	for (int i = 0; i < ARGUMENTS; i++)
		thread->registers.x[A0 + i] = any_word();
	if (thread->registers.x[A7] == __NR_clone)
		thread->registers.x[A0] = 0x3d0f00; /* as pthread_create's */
	if (syscall_begin(thread, &shown) == FORWARD && thread->state != THREAD_EXITED)
		thread->state = THREAD_IN_CALL;
}

static void program_writes(struct thread *thread)
{
	ulong va = any_word(), words[] = { any_word(), any_word() };

	write_enclave(thread->enclave, va, words, sizeof(words));
}

static struct access any_access(struct enclave *enclave)
{
	struct access access = { any_word(), any_word(), 1 << byte() % 4, 1 << byte() % 3 };
	struct region *region = regions_find(&enclave->regions, access.va);

	if (region && byte() % 4)
		access.pa = region_pa(region, access.va);
	return access;
}

static void program_touches(struct thread *thread)
{
	struct enclave *enclave = thread->enclave;
	struct access access = any_access(enclave);
	struct region entry;

	model_enter(enclave);
	if (!enclave->violation && binding_check(&enclave->regions, &access, &entry) == BOUND) {
		enforce->allow_region(&entry);
		enclave->harts_caching_regions |= 1UL << current_hart;
	}
}

static void linux_touches(struct thread *thread)
{
	struct access access = any_access(thread->enclave);

	window_refill(&access);
}

static void linux_answers(struct thread *thread)
{
	thread_take_answer(thread, DESC_DUMMY_PC + (byte() % 8 ? ECALL_SIZE : 2 * (byte() % 2)),
			   any_word());
}

static void linux_backs(struct thread *thread)
{
	sbi(DESC_GRANT, thread->enclave->id, any_va(), pool_page(100 + byte() % 200),
	    byte() % 4 * PAGE, 0, 0);
}

static void linux_writes(struct thread *thread)
{
	((ulong *)memory_map.ordinary_start)[byte()] = any_word();
}

static void linux_calls(struct thread *thread)
{
	ulong function = byte() % (DESC_DESTROY + 2);
	ulong ids[] = { any_word(), first_enclave + 1, thread->id, thread->enclave->id };

	sbi(function, ids[byte() % array_size(ids)], any_word(), any_word(), any_word(), any_word(),
	    any_word());
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	model_init();
	syscall_table_init();
	return 0;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static void (*const moves[])(struct thread *) = {
		program_calls, program_calls, program_writes, program_touches, linux_touches,
		linux_answers, linux_answers, linux_backs,    linux_writes,    linux_calls
	};
	struct thread *thread;

	input = data;
	input_end = data + size;
	launch(byte() % 8 == 7);
	while (input < input_end && (thread = any_thread())) {
		current_hart = byte() % HARTS;
		moves[byte() % array_size(moves)](thread);
		model_check();
	}
	while (enclaves && !sbi(DESC_DESTROY, enclaves->id, 0, 0, 0, 0, 0))
		;
	model_check_all_is_free();
	return 0;
}
