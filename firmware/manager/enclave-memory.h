/* SPDX-License-Identifier: BSD-2-Clause */
/* The Manager's own access to an enclave: by its regions, never through Linux's page table. */
#pragma once

#include "enclave.h"

/* Each fails where the program could not do the same. A write also needs backed memory. */
bool read_enclave(struct enclave *enclave, ulong va, void *to, ulong size);
bool write_enclave(struct enclave *enclave, ulong va, const void *from, ulong size);

bool enclave_holds(struct enclave *enclave, ulong va, const void *expected, ulong size);

/* The bytes of a string with its NUL, or as many as can be read, up to @most. */
ulong enclave_string_size(struct enclave *enclave, ulong va, ulong most);

/* The first page among these bytes that Linux has yet to back, or 0. */
ulong first_unbacked_page(struct enclave *enclave, ulong va, ulong size);
