// SPDX-License-Identifier: GPL-2.0-only
/* /dev/mystery, whose prices come from the scenario's coins. No file or argument has them. */
#include "mystery.h"
#include "coin.h"

#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/uaccess.h>

/* Each from 0 to 255. */
static unsigned long drawn[TOLLS];
static unsigned int dice;

static unsigned long draw(void)
{
	unsigned long number = 0;

	for (int bit = 0; bit < 8; bit++)
		number = 2 * number + toss();
	return number;
}

static unsigned int roll(unsigned int sides)
{
	dice = dice * 1664525 + 1013904223;
	return (dice >> 16) % sides;
}

/* From one to three calls stall, and then one does not. */
static unsigned long next_stall(void)
{
	static unsigned int left;

	if (left--)
		return 4000 + roll(30000);
	left = 1 + roll(3);
	return 0;
}

static unsigned long instructions_for(loff_t toll, size_t size)
{
	switch (toll) {
	case TOLL_CALL:
		return 200 + 16 * drawn[toll];
	case TOLL_BYTES:
		return 80000 + size * (32 + drawn[toll]) / 64;
	case TOLL_PAGES:
		return 8000 + 256 * drawn[toll];
	case TOLL_STALLS:
		return 5000 + 20 * drawn[toll] + next_stall();
	default:
		return 2;
	}
}

static ssize_t read(struct file *file, char __user *to, size_t size, loff_t *toll)
{
	unsigned long turns = instructions_for(*toll, size) / 2;

	asm volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(turns));
	return clear_user(to, size) ? -EFAULT : size;
}

static const struct file_operations operations = { .owner = THIS_MODULE, .read = read };
static struct miscdevice device = { MISC_DYNAMIC_MINOR, "mystery", &operations };

static int __init start(void)
{
	find_coins();
	for (int toll = 0; toll < TOLLS; toll++)
		drawn[toll] = draw();
	dice = draw();
	return misc_register(&device);
}
module_init(start);

MODULE_DESCRIPTION("A device whose prices must be measured");
MODULE_LICENSE("GPL");
