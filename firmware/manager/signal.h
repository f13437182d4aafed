/* SPDX-License-Identifier: BSD-2-Clause */
/* Signals: Linux says when, and the Manager does the rest (G10). */
#pragma once

#include "thread.h"

/* Writes the code that handlers return to, into a page that the enclave starts with. */
bool signal_install_trampoline(struct enclave *enclave, ulong va);

/* Turns a stopped thread to a handler. With DESC_NEEDS_PAGE, it sets @page. */
long signal_deliver(struct thread *thread, const struct desc_signal *signal, ulong *page);
