/* SPDX-License-Identifier: BSD-2-Clause */
/* The trace port: the host's secrets for this boot, and the way out for events. */
#pragma once

#include "base.h"

/* On gem5 it is no device, and is reached by the doorbell. */
void port_init(ulong address, bool by_doorbell, ulong boot_number);

/* Takes the secrets, and asks whether the host wants events. */
void port_listen(void);

void port_send(ulong code, const void *event, ulong size);

/* An event of trace/src/schema.ts, from its fields in order, or from a structure. */
#define emit(type, ...) emit_as(TRACE_CODE_##type, type, __VA_ARGS__)
#define emit_as(code, type, ...) \
	port_send(code, &(struct trace_##type){ __VA_ARGS__ }, sizeof(struct trace_##type))
#define emit_filled(type, event) port_send(TRACE_CODE_##type, &(event), sizeof(event))
