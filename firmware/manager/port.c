// SPDX-License-Identifier: BSD-2-Clause
/* The trace port, as a device on QEMU and by the doorbell on gem5. */
#include "port.h"
#include "attestation.h"
#include "hart.h"
#include "pool.h"
#include "random.h"
#include "trace.h"

#include <desc/devices.h>
#include <desc/doorbell.h>
#include <desc/epmp.h>
#include <sbi/sbi_scratch.h>

bool tracing;
static ulong port, boot;
static bool rings;

static void read_words(ulong *to, ulong offset, ulong size)
{
	for (ulong at = port + offset; at < port + offset + size; at += sizeof(ulong))
		*to++ = rings ? (ulong)doorbell_ring(hart_id(), at, 0, NULL, 0, NULL) :
				*(volatile ulong *)at;
}

void port_init(ulong address, bool by_doorbell, ulong boot_number)
{
	port = address;
	rings = by_doorbell;
	boot = boot_number;
}

void port_listen(void)
{
	ulong seed[SEED_SIZE / sizeof(ulong)], device_key[DEVICE_KEY_SIZE / sizeof(ulong)];
	ulong listening;

	read_words(seed, TRACE_PORT_SEED, sizeof(seed));
	read_words(device_key, TRACE_PORT_DEVICE_KEY, sizeof(device_key));
	read_words(&listening, TRACE_PORT_LISTENING, sizeof(listening));
	random_init((u8 *)seed, boot);
	attestation_init((u8 *)device_key);
	/* ePMP tells of the machine by itself. */
	if (listening && !tracing && enforce->leave)
		emit(machine, TRACE_VERSION, sbi_scratch_last_hartindex() + 1, EPMP_ENTRIES,
		     memory_map.pool_start, pool_size(), rings);
	tracing = listening;
}

void port_send(ulong code, const void *event, ulong size)
{
	__asm__ volatile("fence w, o" : : "r"(event) : "memory");
	if (rings)
		doorbell_ring(hart_id(), port + TRACE_PORT_EMIT, code, event, size, NULL);
	else
		*(volatile ulong *)(port + TRACE_PORT_EMIT) =
			TRACE_PORT_EVENT(code, size / 8, event);
}
