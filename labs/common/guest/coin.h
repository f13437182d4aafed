/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether to attack: the next of a scenario's coins. The firmware cannot read them. */
#include <desc/devices.h>
#include <linux/io.h>

static void __iomem *coins;

/* It may sleep, so call it as the module is loaded or an enclave is launched. */
static inline void find_coins(void)
{
	coins = coins ?: ioremap(COINS_BASE, PAGE_SIZE);
}

static inline bool toss(void)
{
	return readq(coins);
}
