/* SPDX-License-Identifier: BSD-2-Clause */
/* What Linux keeps from one boot of part 2 for the next. The checks carry it, as notes. */
#ifndef DISK_H
#define DISK_H

#include "referee.h"

#define RECORDS 4

static struct {
	/* From machine B: its factory's chain, the same under the list before, and a service's. */
	struct chain factory, stale, service;
	/* From machine A. */
	SEALED_BOX(backup, struct deposits);
	struct record records[RECORDS];
} disk;

static inline void hand_disk_on(void)
{
	for (size_t at = 0; at < sizeof(disk); at += NOTE_VALUES * sizeof(long)) {
		unsigned long values[NOTE_VALUES] = { 0 };
		size_t left = sizeof(disk) - at;

		memcpy(values, (char *)&disk + at, left < sizeof(values) ? left : sizeof(values));
		note_values("sov-disk", values);
	}
}

#endif
