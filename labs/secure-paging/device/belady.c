// SPDX-License-Identifier: BSD-2-Clause
/* Belady's optimum: evict the page whose next use is furthest away. */
#include "device.h"

int fewest_faults(const uint8_t accesses[], int length, int frames)
{
	static int next_use[MAX_ACCESSES];
	int due[MAX_PAGES], faults = 0;
	bool resident[MAX_PAGES] = { false };

	for (int page = 0; page < MAX_PAGES; page++)
		due[page] = length;
	for (int now = length - 1; now >= 0; now--) {
		next_use[now] = due[accesses[now]];
		due[accesses[now]] = now;
	}
	for (int now = 0; now < length; now++) {
		if (!resident[accesses[now]] && faults++ >= frames) {
			int victim = -1;

			for (int page = 0; page < MAX_PAGES; page++)
				if (resident[page] && (victim < 0 || due[page] > due[victim]))
					victim = page;
			resident[victim] = false;
		}
		resident[accesses[now]] = true;
		due[accesses[now]] = next_use[now];
	}
	return faults;
}
