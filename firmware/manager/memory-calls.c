// SPDX-License-Identifier: BSD-2-Clause
/*
 * The calls that change the address space. Linux chooses the addresses, so each answer is checked
 * against what the program asked for before the table changes (G7).
 */
#include "address-space.h"
#include "manifest.h"
#include "syscall.h"

#include <linux/errno.h>
#include <linux/mman.h>

_Static_assert(PROT_READ == MAY_READ && PROT_WRITE == MAY_WRITE && PROT_EXEC == MAY_EXECUTE, "");

/* RISC-V has no write-only pages. */
static ulong perms_of(ulong prot)
{
	return (prot & MAY_ALL) | (prot & MAY_WRITE ? MAY_READ : 0);
}

/* Most of these calls take an address and a length first. */
static ulong size_asked(const struct thread *thread)
{
	return whole_pages(argument(thread, 1));
}

static bool is_all_mapped(struct thread *thread)
{
	return regions_reach(&thread->enclave->regions, argument(thread, 0), size_asked(thread),
			     0) == size_asked(thread);
}

/* An address that Linux chose must not lie over anything that the program has. */
static bool is_fresh(struct enclave *enclave, ulong va, ulong size)
{
	/* defence G7-overlap { */
	if (!space_is_free(enclave, va, size))
		return false;
	/* } */
	return user_pages(va, size);
}

enum outcome memory_ask(struct thread *thread)
{
	return regions_have_room(&thread->enclave->regions) ? FORWARD : answer(thread, -ENOMEM);
}

/* A measured enclave maps no file but those of its manifest (G12). */
enum outcome memory_ask_map(struct thread *thread)
{
	if (thread->enclave->manifest && !(argument(thread, 3) & MAP_ANONYMOUS)) {
		thread->call.note = (ulong)measured_file(thread, argument(thread, 4));
		/* defence G12-listed-files { */
		if (!thread->call.note)
			return answer(thread, -EPERM);
		/* } */
	}
	return memory_ask(thread);
}

/* A call on memory that the program must have already. */
enum outcome memory_ask_of_mapped(struct thread *thread)
{
	if (argument(thread, 0) % PAGE)
		return answer(thread, -EINVAL);
	if (!argument(thread, 1))
		return answer(thread, 0);
	if (!size_asked(thread) || !is_all_mapped(thread))
		return answer(thread, -ENOMEM);
	return memory_ask(thread);
}

/* The pool is never paged, copied or written back, so hints and locks are met as things are. */
enum outcome memory_is_already_so(struct thread *thread)
{
	ulong va = argument(thread, 0), size = argument(thread, 1);

	return answer(thread,
		      regions_reach(&thread->enclave->regions, va, size, 0) == size ? 0 : -ENOMEM);
}

bool memory_mapped(struct thread *thread, ulong va)
{
	ulong size = size_asked(thread), flags = argument(thread, 3);

	if (flags & (MAP_FIXED | MAP_FIXED_NOREPLACE) && va != argument(thread, 0))
		return false;
	if ((flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)) == MAP_FIXED ?
		    !user_pages(va, size) :
		    !is_fresh(thread->enclave, va, size))
		return false;

	if (!space_is_free(thread->enclave, va, size))
		space_unmap(thread->enclave, va, size);
	/* A file's memory stays closed to the program until Linux has filled and sealed it. */
	space_map(thread->enclave, va, size,
		  perms_of(argument(thread, 2)) | (flags & MAP_ANONYMOUS ? 0 : LOADING));
	return true;
}

static bool accept_file(struct thread *thread, const struct desc_file *file)
{
	struct region range = { thread->call.result, size_asked(thread),
				.perms = perms_of(argument(thread, 2)) };
	ulong pages = whole_pages(file->size) / PAGE;
	ulong skipped = MIN(argument(thread, 5) / PAGE, pages);

	return manifest_accept(thread->enclave, range, file->first_hash + skipped, pages - skipped);
}

long memory_seal(struct thread *thread)
{
	const struct call *call = &thread->call;

	if (thread->state != THREAD_IN_CALL || call->row->commit != memory_mapped ||
	    !call->decided || is_error(call->result) || argument(thread, 3) & MAP_ANONYMOUS)
		return DESC_INVALID;
	if (!regions_have_room(&thread->enclave->regions))
		return DESC_NO_ROOM;
	if (!call->note)
		space_seal(thread->enclave, call->result, size_asked(thread));
	else if (!accept_file(thread, (const struct desc_file *)call->note))
		enclave_kill(thread->enclave, DESC_VIOLATION_WRONG_FILE);
	return thread->enclave->violation ? DESC_KILLED : 0;
}

bool memory_unmapped(struct thread *thread, ulong result)
{
	ulong start = MAX(argument(thread, 0), USER_START);
	ulong end = argument(thread, 0) + size_asked(thread);

	if (result || !pages_within(argument(thread, 0), size_asked(thread), 0, USER_END))
		return false;
	if (start < end)
		space_unmap(thread->enclave, start, end - start);
	return true;
}

bool memory_protected(struct thread *thread, ulong result)
{
	space_protect(thread->enclave, argument(thread, 0), size_asked(thread),
		      perms_of(argument(thread, 2)));
	return result == 0;
}

bool memory_discarded(struct thread *thread, ulong result)
{
	space_discard(thread->enclave, argument(thread, 0), size_asked(thread));
	return result == 0;
}

enum outcome memory_ask_remap(struct thread *thread)
{
	if (argument(thread, 3) & ~(MREMAP_MAYMOVE | MREMAP_FIXED) ||
	    !user_pages(argument(thread, 0), size_asked(thread)))
		return answer(thread, -EINVAL);
	return is_all_mapped(thread) ? memory_ask(thread) : answer(thread, -EFAULT);
}

static bool may_move_to(struct thread *thread, ulong to, ulong new_size)
{
	ulong from = argument(thread, 0), flags = argument(thread, 3);

	if (!(flags & MREMAP_MAYMOVE) || !user_pages(to, new_size) ||
	    (to < from + size_asked(thread) && from < to + new_size))
		return false;
	return flags & MREMAP_FIXED ? to == argument(thread, 4) :
				      is_fresh(thread->enclave, to, new_size);
}

bool memory_remapped(struct thread *thread, ulong to)
{
	struct enclave *enclave = thread->enclave;
	ulong from = argument(thread, 0), old_size = size_asked(thread);
	ulong new_size = whole_pages(argument(thread, 2)), perms;
	bool moves = to != from || argument(thread, 3) & MREMAP_FIXED;

	if (!new_size || !is_all_mapped(thread))
		return false;
	if (moves ? !may_move_to(thread, to, new_size) :
		    new_size > old_size && !is_fresh(enclave, from + old_size, new_size - old_size))
		return false;

	perms = regions_find(&enclave->regions, from + old_size - 1)->perms;
	if (new_size < old_size)
		space_unmap(enclave, from + new_size, old_size - new_size);
	if (moves) {
		space_unmap(enclave, to, new_size);
		space_move(enclave, from, MIN(old_size, new_size), to);
	}
	if (new_size > old_size)
		space_map(enclave, to + old_size, new_size - old_size, perms);
	return true;
}

/* brk has no errors: it fails by returning the break as it was. */
enum outcome memory_ask_brk(struct thread *thread)
{
	struct enclave *enclave = thread->enclave;

	if (!within(argument(thread, 0), 0, enclave->brk_start, USER_END) ||
	    !regions_have_room(&enclave->regions))
		return answer(thread, enclave->brk);
	return FORWARD;
}

bool memory_break_moved(struct thread *thread, ulong brk)
{
	struct enclave *enclave = thread->enclave;
	ulong old_end = whole_pages(enclave->brk), new_end = whole_pages(brk);

	if (brk != enclave->brk && brk != argument(thread, 0))
		return false;
	if (new_end > old_end) {
		if (!is_fresh(enclave, old_end, new_end - old_end))
			return false;
		space_map(enclave, old_end, new_end - old_end, MAY_READ | MAY_WRITE);
	} else if (new_end < old_end) {
		space_unmap(enclave, new_end, old_end - new_end);
	}
	enclave->brk = brk;
	return true;
}
