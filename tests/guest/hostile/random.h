/* SPDX-License-Identifier: GPL-2.0-only */
/* attack=random: a kernel that does seeded, random harm. ../restless/ is its victim. */
#ifndef RANDOM_H
#define RANDOM_H

#include "hostile.h"

/* Only AT_RESUME runs with interrupts off. */
enum moment { AT_LAUNCH = 1, BEFORE_CALL = 2, AFTER_CALL = 4, AT_RESUME = 8 };
#define IN_CALL (BEFORE_CALL | AFTER_CALL)

struct action {
	enum moment moments;
	unsigned int odds; /* one in this many moments; high for what tends to end the victim */
	/* Returns true to have served the call. */
	bool (*act)(struct pt_regs *regs);
	long call; /* if not 0, it is for this system call alone */
};

/* Each ends with an empty one. */
extern const struct action memory_actions[], sbi_actions[], trap_actions[];

/* An address that some victim has used, and where it led at the time. */
struct place {
	unsigned long va, pa;
	pid_t victim;
};

u32 below(u32 limit);
#define one_of(...)                                              \
	({                                                       \
		const unsigned long choices[] = { __VA_ARGS__ }; \
		choices[below(ARRAY_SIZE(choices))];             \
	})

/* Reports a finding if Linux should never have seen this word. */
void look_at(unsigned long word, const char *where);

/* random-memory.c */
void note_places(struct pt_regs *regs);
struct place any_place(void);
unsigned long own_address(struct pt_regs *regs);
bool remap(unsigned long va, unsigned long pa);
extern unsigned long ordinary_page;

/* random-sbi.c */
void take_spare_pages(void);

#endif
