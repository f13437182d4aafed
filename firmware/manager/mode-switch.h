/* SPDX-License-Identifier: BSD-2-Clause */
/* The mode switch (C1), in C here and in assembly in trap.S. */
#pragma once

#include "thread.h"

/* What an SBI call returns, in a0 and a1. */
struct sbi_answer {
	long error;
	ulong value;
};

void mode_switch_init_hart(void);

/* Called by trap.S. */
void __noreturn enclave_trapped(struct thread *thread);
struct sbi_answer linux_resumes(ulong thread_id, ulong pc, ulong a0);

/* In trap.S. */
void trap_from_linux(void);
void __noreturn return_to_enclave(struct registers *registers);
void __noreturn trap_to_linux(const struct shown *shown, const struct registers *registers);
void save_floats(struct registers *registers);
void restore_floats(const struct registers *registers);
void scrub_floats(void);
