// SPDX-License-Identifier: BSD-2-Clause
/*
 * From a call's arguments to its windows (G5). A pointer that lies in memory is read once, here.
 * If another thread changes it afterwards, Linux follows it to bytes that are closed.
 */
#include "enclave-memory.h"
#include "syscall.h"
#include "window.h"

#include <linux/errno.h>
#include <linux/limits.h>

/* Linux's iovec, ifconf and user_msghdr. */
struct buffer {
	ulong va, size;
};

struct interfaces {
	u32 size;
	ulong va;
};

struct message {
	ulong name;
	u32 name_size;
	ulong buffers, buffer_count;
	ulong control, control_size;
	u32 flags;
};

/* The sum or product of sizes, held at a size that no enclave has. */
static ulong capped(ulong size)
{
	return MIN(size, USER_END);
}

static SELDOM long share_vector(struct thread *thread, ulong va, ulong count, ulong perms)
{
	if (count > MAX_BUFFERS)
		return -EINVAL;
	window_add(thread, va, count * sizeof(struct buffer), MAY_READ);
	for (ulong i = 0; i < count; i++) {
		struct buffer buffer;

		if (!read_enclave(thread->enclave, va + i * sizeof(buffer), &buffer,
				  sizeof(buffer)))
			return -EFAULT;
		window_add(thread, buffer.va, buffer.size, perms);
		thread->call.most = capped(thread->call.most + capped(buffer.size));
	}
	return 0;
}

#define share_field(thread, va, field)                             \
	window_add(thread, (va) + offsetof(struct message, field), \
		   sizeof(((struct message *)0)->field), MAY_WRITE)

static SELDOM long share_message(struct thread *thread, ulong va, ulong perms)
{
	struct message message;

	if (!read_enclave(thread->enclave, va, &message, sizeof(message)))
		return -EFAULT;
	if (message.buffer_count > MAX_BUFFERS)
		return -EMSGSIZE;
	window_add(thread, va, sizeof(message), MAY_READ);
	window_add(thread, message.name, message.name_size, perms);
	window_add(thread, message.control, message.control_size, perms);
	/* A receiver is told sizes and flags. The pointers beside them are not Linux's to write. */
	if (perms & MAY_WRITE) {
		share_field(thread, va, name_size);
		share_field(thread, va, control_size);
		share_field(thread, va, flags);
		thread->call.note = message.control_size;
		thread->size_at = va + offsetof(struct message, name_size);
		thread->size_was = message.name_size;
	}
	return share_vector(thread, message.buffers, message.buffer_count, perms);
}

static SELDOM long share_interfaces(struct thread *thread, ulong va)
{
	struct interfaces list;

	if (!read_enclave(thread->enclave, va, &list, sizeof(list)))
		return -EFAULT;
	window_add(thread, va, sizeof(list), MAY_READ);
	window_add(thread, va, sizeof(list.size), MAY_WRITE);
	window_add(thread, list.va, list.size, MAY_WRITE);
	/* With no buffer, the call asks for the size. */
	thread->call.note = list.va ? list.size : __INT_MAX__;
	return 0;
}

/* Two calls return one more count, in memory. It too must fit its buffer (G7). */
static void check_count_at(struct thread *thread, ulong va, ulong size)
{
	ulong count = 0;

	read_enclave(thread->enclave, va, &count, size);
	if (count > thread->call.note)
		enclave_kill(thread->enclave, DESC_VIOLATION_BAD_RESULT);
}

/* A call that is made again must not take its window's size from Linux. ERANGE does name a size. */
void sharing_restore_size(struct thread *thread)
{
	ulong result = thread->call.decided ? thread->call.result : (ulong)-EINTR;

	if (is_error(result) && result != (ulong)-ERANGE)
		write_enclave(thread->enclave, thread->size_at, &thread->size_was, sizeof(int));
}

void sharing_check_control_size(struct thread *thread)
{
	sharing_restore_size(thread);
	check_count_at(thread, argument(thread, 1) + offsetof(struct message, control_size),
		       sizeof(ulong));
}

void sharing_check_interfaces_size(struct thread *thread)
{
	check_count_at(thread, argument(thread, 2), sizeof(u32));
}

long share_argument(struct thread *thread, const struct argument_rule *rule, ulong va)
{
	struct enclave *enclave = thread->enclave;
	ulong other = argument(thread, rule->other), size = rule->size;
	struct buffer buffer;

	switch (rule->kind) {
	case ARG_ARRAY:
		size *= capped(other);
		break;
	case ARG_STRING:
		size = enclave_string_size(enclave, va, size ?: PATH_MAX);
		break;
	case ARG_BITS:
		size = (capped(MAX((int)other, 0)) + 63) / 64 * sizeof(ulong);
		break;
	case ARG_SIZED:
		thread->size_at = va ? other : 0;
		if (va && !read_enclave(enclave, other, &thread->size_was, sizeof(int)))
			return -EFAULT;
		size = va ? MAX((int)thread->size_was, 0) : 0;
		break;
	case ARG_VECTOR:
		return share_vector(thread, va, other, rule->perms);
	case ARG_MESSAGE:
		return share_message(thread, va, rule->perms);
	case ARG_INTERFACES:
		return share_interfaces(thread, va);
	case ARG_POINTER_AND_SIZE:
		if (read_enclave(enclave, va, &buffer, sizeof(buffer)))
			window_add(thread, buffer.va, buffer.size, rule->perms);
		size = sizeof(buffer);
		break;
	}
	window_add(thread, va, size, rule->perms);
	return 0;
}
