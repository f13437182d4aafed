/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The calls from Linux to the Enclave Manager, as an SBI extension: a7 is DESC_EXTENSION, a6 the
 * function and a0-a5 its arguments. a0 returns 0 or an SBI error, and a1 a value.
 * The Manager trusts none of the arguments.
 */
#pragma once

/* "DES", in the range for experimental extensions. */
#define DESC_EXTENSION 0x08444553

/*
 * (thread, pc, a0): runs a thread from where it stopped. It returns only to refuse, and unlike
 * the other calls it then keeps just the registers that a C function would.
 */
#define DESC_RESUME 0

#ifndef __ASSEMBLER__

enum desc_function {
	/* () -> the first address of the pool that Linux may hand out */
	DESC_POOL = DESC_RESUME + 1,
	/* (control pages, pid, 16 bytes of name in two words) -> enclave */
	DESC_CREATE,
	/* (enclave, va, size, permissions): declares memory that the program starts with */
	DESC_PLACE,
	/* (enclave, page of the pool, source): takes the next page of its manifest, if it has one
	 */
	DESC_MANIFEST,
	/* (enclave, va, pa, size): backs memory that the program has with pages of the pool */
	DESC_GRANT,
	/* (enclave, va, source, size): copies a file's bytes into memory that is being loaded */
	DESC_LOAD,
	/* (enclave, control pages, pc, sp, brk, page for the signal trampoline) -> first thread */
	DESC_START,
	/* (thread, result): answers a memory call early, in the order in which Linux served it */
	DESC_COMMIT,
	/* (thread): the file that its mmap asked for is loaded */
	DESC_SEAL,
	/* (thread in clone, control pages, tid) -> new thread */
	DESC_SPAWN,
	/* (thread, pc, a0, address of a desc_signal): answers as DESC_RESUME does, then signals */
	DESC_SIGNAL,
	/* (thread): takes back the control pages of a thread that has exited */
	DESC_REAP,
	/* (enclave): scrubs and takes back all of its pages */
	DESC_DESTROY,

	/* Without ePMP alone. (enclave, va, pa, size, to the enclave?) -> bytes that a window let
	   by */
	DESC_COPY,
	/* (): this hart has come out of a simulator's checkpoint, without its PMP */
	DESC_RESTORED,
};

/* Pages of the pool that Linux gives the Manager for its tables. */
#define DESC_ENCLAVE_CONTROL_SIZE 0x42000UL
#define DESC_THREAD_CONTROL_SIZE 0x7000UL

#define DESC_MAX_ENCLAVES 256
#define DESC_MAX_THREADS 4096

/*
 * The pc that Linux is shown at every trap. It hands back the same to resume a thread or restart
 * its call, and 4 more to end a call with the result in a0, just as it would for any process.
 */
#define DESC_DUMMY_PC 0xde5c0UL

struct desc_signal {
	unsigned long old_mask;
	unsigned long info[16]; /* a siginfo_t */
};

/* The SBI's standard errors, by what they mean here. */
#define DESC_NO_ROOM -1 /* a table is full */
#define DESC_UNKNOWN -2 /* no such function */
#define DESC_INVALID -3 /* refused, and nothing has changed */
#define DESC_KILLED -4 /* the enclave has been ended; the value is the violation */
#define DESC_NEEDS_PAGE -5 /* back the page at the value, and call again */

/* Why the Manager ends an enclave. */
#define DESC_VIOLATIONS(X)                                                                      \
	X(NONE, "", "")                                                                         \
	X(FORGED_RESUME, "forged-resume", "Linux resumed a thread at another place (G3)")       \
	X(REMAPPED, "remapped-page",                                                            \
	  "Linux's page table led to a page that is not bound there (G6)")                      \
	X(BAD_MAPPING, "bad-mapping", "Linux answered a memory call with a wrong address (G7)") \
	X(BAD_RESULT, "bad-result", "Linux answered a call with an impossible result (G7)")     \
	X(BAD_MANIFEST, "bad-manifest", "its manifest is damaged (G12)")                        \
	X(BAD_START, "bad-start", "its arguments, environment or first stack are wrong (G12)")  \
	X(WRONG_FILE, "wrong-file", "a loaded file is not the one in its manifest (G12)")       \
	X(TOO_MANY_REGIONS, "too-many-regions", "the Manager's table of its memory is full")

#define DESC_VIOLATION_CODE(code, name, sentence) DESC_VIOLATION_##code,
enum desc_violation { DESC_VIOLATIONS(DESC_VIOLATION_CODE) };

#endif
