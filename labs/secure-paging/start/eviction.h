/* SPDX-License-Identifier: BSD-2-Clause */
/* What driver.c asks of your eviction.c. */
#ifndef EVICTION_H
#define EVICTION_H

#include <stdbool.h>

#include "models.h"

struct frame {
	int page; /* or -1 while the frame is free */
	bool accessed; /* since the scan before */
};

/* A new program starts, with an empty EPC. Forget the last one. */
void policy_start(void);

/* Called every SCAN_PERIOD accesses, and at each fault. Afterwards the bits are cleared. */
void policy_scan(const struct frame frames[FRAMES], long now);

/*
 * Page @wanted has faulted, and no frame is free. Returns the frame whose page must make room.
 * The access then happens, so the next scan shows @wanted in that frame, as accessed.
 */
int policy_evict(const struct frame frames[FRAMES], long now, int wanted);

#endif
