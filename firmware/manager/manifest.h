/* SPDX-License-Identifier: BSD-2-Clause */
/* The manifest of a measured enclave, which is one that has an identity (G12). */
#pragma once

#include "thread.h"

/* Before the start, Linux hands it over a page at a time, into pages of the pool in a row. */
long manifest_add_page(struct enclave *enclave, ulong pa, ulong source);

/* Checks that every count and index stays inside it, and sets the enclave's identity. */
bool manifest_adopt(struct enclave *enclave);

/*
 * Seals loading memory that has these permissions and begins with these pages, and zeroes the
 * rest of it. Sealed memory cannot pass again, so no two accepted ranges overlap.
 */
bool manifest_accept(struct enclave *enclave, struct region range, ulong first_hash,
		     ulong hashed_pages);

/* Checks all that Linux set up for the program's start. In measured-start.c. */
enum desc_violation measured_start(struct enclave *enclave, ulong pc, ulong sp, ulong trampoline);

/* The listed file that this thread has open as @fd, or NULL. In measured-files.c. */
const struct desc_file *measured_file(const struct thread *thread, ulong fd);
