/* SPDX-License-Identifier: GPL-2.0-only */
/* The hostile kernel of our tests: insmod hostile.ko attack=NAME, then read /proc/hostile. */
#ifndef HOSTILE_H
#define HOSTILE_H

#include "../hints.h"

#include <asm/unistd.h>
#include <desc/kernel.h>
#include <linux/io.h>
#include <linux/mm.h>
#include <linux/uaccess.h>

struct attack {
	const char *name;
	void (*at_load)(void);
	/* At the victim's ATTACK_NOW. */
	void (*now)(struct pt_regs *regs);
	struct desc_hooks hooks;
};

/* Each ends with an empty one. */
extern const struct attack call_attacks[], deputy_attacks[], launch_attacks[], memory_attacks[],
	random_attacks[], register_attacks[], thread_attacks[];

/* From the victim's hints. */
extern unsigned long secret_va, secret_pa, target_va;
extern bool attacking;

__printf(1, 2) void report(const char *format, ...);
const char *verdict(struct sbiret answer);

unsigned long pa_of(unsigned long va);
/* Points the current process's page at @va to @pa, readable and writable. */
void set_page(unsigned long va, unsigned long pa);
/* Reads a word of physical memory through Linux's own mapping, and reports it or the denial. */
void try_read(const char *what, unsigned long pa);

/* registers.c */
#define WITH_FLOATS(code) ".option push\n.option arch, +d\n" code "\n.option pop"
void enable_floats(void);
/* Returns fcsr. */
unsigned long read_floats(unsigned long floats[32]);
/* Runs any thread in the current task. It returns only if the Manager refuses. */
struct sbiret resume_thread(struct pt_regs *regs, unsigned long thread);

#endif
