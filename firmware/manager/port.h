/* SPDX-License-Identifier: BSD-2-Clause */
/* The trace port: the host's secrets for this boot, and the way out for events. */
#pragma once

#include "base.h"

/* On gem5 it is no device, and is reached by the doorbell. */
void port_init(ulong address, bool by_doorbell, ulong boot_number);

/* Takes the secrets, and asks whether the host wants events. */
void port_listen(void);

void port_send(ulong code, const void *event, ulong size);
#define port_emit(type, event) port_send(TRACE_CODE_##type, &(event), sizeof(event))
