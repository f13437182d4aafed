/* SPDX-License-Identifier: BSD-2-Clause */
/* System calls: what a row of syscall-table.def means, and the steps that rows name. */
#pragma once

#include "thread.h"

#define ECALL_SIZE 4
#define ARGUMENTS 6

/* As a call's largest result: only an error is true. */
#define NO_RESULT (-1UL)

enum argument_kind {
	ARG_HIDDEN, /* Linux is shown 0 */
	ARG_VALUE, /* Linux is shown the register, and no memory */
	ARG_FIXED, /* points to `size` bytes */
	ARG_ARRAY, /* points to items of `size` bytes; another argument counts them */
	ARG_STRING,
	ARG_BITS, /* points to a set, of as many bits as another argument says */
	ARG_SIZED, /* points to as many bytes as the int that another argument points to */
	ARG_VECTOR, /* points to iovecs; another argument counts them */
	ARG_MESSAGE, /* points to a msghdr */
	ARG_POINTER_AND_SIZE, /* points to those two words, which name a buffer */
	ARG_INTERFACES, /* points to an ifconf */
};

struct argument_rule {
	u8 kind;
	u8 perms; /* what Linux may do with the memory */
	u8 other; /* the index of the argument that gives the size */
	u16 size;
};

/* The largest result that is not an error. */
enum result_kind {
	RESULT_ZERO,
	RESULT_INT,
	RESULT_LONG,
	RESULT_COUNT, /* the value of another argument */
	RESULT_COUNT_OR_QUERY, /* likewise, unless that is 0 and so asks for the size */
	RESULT_TOTAL, /* the total size of the vector's buffers */
};

enum outcome {
	FORWARD, /* to Linux */
	ANSWERED, /* by the Manager */
	UNSUPPORTED,
	NEEDS_PAGE, /* at fault_address; Linux backs it and the call is made again */
};

struct syscall {
	u16 number;
	/* A call whose arguments depend on a command has a row for each. The first match counts. */
	struct {
		u8 index;
		u32 mask, value;
	} when;
	struct {
		u8 kind, other;
	} result;
	u8 error; /* of a row that refuses */
	u8 argument_count;
	struct argument_rule arguments[ARGUMENTS];

	/* Optional steps: before Linux sees the call, on its success, and as the call ends. */
	enum outcome (*first)(struct thread *thread);
	bool (*commit)(struct thread *thread, ulong result);
	void (*last)(struct thread *thread);
};

void syscall_table_init(void);
const struct syscall *syscall_row(const struct thread *thread);

enum outcome syscall_begin(struct thread *thread, struct shown *shown);
long syscall_commit(struct thread *thread, ulong result);
/* Without a result, the thread will make the call again from its saved registers. */
void syscall_end(struct thread *thread, bool has_result, ulong result);

/* Adds the windows that one argument names. Returns 0 or a negative errno. */
long share_argument(struct thread *thread, const struct argument_rule *rule, ulong value);

static inline void decide(struct thread *thread, ulong result)
{
	thread->call.decided = true;
	thread->call.result = result;
}

static inline enum outcome answer(struct thread *thread, ulong result)
{
	decide(thread, result);
	return ANSWERED;
}

static inline enum outcome refuse(struct thread *thread, long error)
{
	decide(thread, -error);
	return UNSUPPORTED;
}

/* FORWARD if write_enclave() would now work on these bytes. */
enum outcome prepare_to_write(struct thread *thread, ulong va, ulong size);

typedef enum outcome first_step(struct thread *thread);
typedef bool commit_step(struct thread *thread, ulong result);
typedef void last_step(struct thread *thread);

/* memory-calls.c */
first_step memory_ask, memory_ask_map, memory_ask_of_mapped, memory_ask_remap, memory_ask_brk,
	memory_is_already_so;
commit_step memory_mapped, memory_unmapped, memory_protected, memory_discarded, memory_remapped,
	memory_break_moved;
long memory_seal(struct thread *thread);

/* thread.c */
first_step thread_ask_clone, thread_set_tid_word, thread_get_tid, thread_exit, thread_exit_group;

/* signal.c */
first_step signal_register, signal_set_stack, signal_return;
last_step signal_report_old_handler;

/* random.c */
first_step random_get;

/* measured-files.c */
last_step measured_note_open, measured_check_read, measured_note_close;

/* attestation.c */
first_step attestation_quote, attestation_sealing_key;

/* sharing.c */
last_step sharing_restore_size, sharing_check_control_size, sharing_check_interfaces_size;
