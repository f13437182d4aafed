/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of DESC's hardware, and what its parts call in each other. */
#ifndef DESC_H
#define DESC_H

#include "cpu.h"
#include "exec/memory.h"
#include "hooks.h"
#include "open-range.h"

#include "desc/devices.h"
#include "desc/epmp.h"
#include "desc/events.h"

#define DESC_MAX_HARTS 8

/* Past this many pages, flushing the whole TLB is quicker than flushing each. */
#define WINDOW_PAGES_REMEMBERED 64

struct range {
	uint64_t base, size;
};

struct epmp_entry {
	uint64_t va, pa, size;
	unsigned int kind, perms;
};

struct hart {
	struct range guard;
	struct epmp_entry entries[EPMP_ENTRIES];
	uint32_t entries_of_kind[EPMP_WINDOW + 1]; /* a bit for each */
	uint64_t staged_guard_base;
	struct epmp_entry staged;
	uint64_t enclave_to_enter;

	/* The virtual pages that the TLB may hold because a window covered them. */
	vaddr window_pages[WINDOW_PAGES_REMEMBERED];
	uint64_t window_page_count;
	/* The last physical page that ePMP, and nothing else, kept the TLB from serving. */
	hwaddr partly_open_page;
	uint64_t fills_while_full[NB_MMU_MODES];

	/* The access that was just refused, until the hart shows whether it is tried again. */
	bool refused;
	struct trace_deny refusal;
	/* The growing ranges of the pool that Linux has read, and written. */
	struct trace_touch touched[2];
	/* The enclave whose trap M-mode is handling. */
	uint64_t enclave_left;

	bool measuring;
};

struct desc_board {
	bool has_epmp;
	bool tracing;
	struct range pool;
	struct hart harts[DESC_MAX_HARTS];
};

extern struct desc_board desc;

static inline struct hart *hart_of(CPURISCVState *env)
{
	return &desc.harts[env_cpu(env)->cpu_index];
}

static inline bool range_holds(struct range range, uint64_t base, uint64_t size)
{
	return base >= range.base && size <= range.size && base - range.base <= range.size - size;
}

static inline bool range_overlaps(struct range range, uint64_t base, uint64_t size)
{
	return base < range.base ? range.size && range.base - base < size :
				   base - range.base < range.size;
}

static inline void forget_open_range(CPURISCVState *env)
{
	desc_open_ranges[env_cpu(env)->cpu_index].size = 0;
}

void epmp_add_csrs(void);
bool epmp_allows_again(CPURISCVState *env, const struct desc_access *access, int prot);

/* The patched code that all targets share declares these for itself. */
int64_t desc_tlb_clock(void);
void desc_take_turns(void);

void evidence_refusal(CPURISCVState *env, const struct trace_deny *refusal);
void evidence_settle_refusal(CPURISCVState *env, bool retried);
void evidence_touch(CPURISCVState *env, const struct trace_touch *touch);
void evidence_bytes(CPURISCVState *env, uint64_t pa, uint64_t size);
void evidence_flush_touches(CPURISCVState *env);

MemoryRegion *trace_port_create(int fd);
void trace_record(CPURISCVState *env, int source, int code, const void *event, size_t size);
/* Not an event: it is for the reader alone, and goes at once. */
void trace_notice(CPURISCVState *env, int code, const void *words, size_t size);

void run_control_init(int fd);
void run_control_saw(int code);

void time_limit_set(int64_t nanoseconds);

#define trace_hardware(env, type, ...)                                              \
	do {                                                                        \
		if (desc.tracing && desc.has_epmp)                                  \
			trace_record(env, TRACE_SOURCE_HARDWARE, TRACE_CODE_##type, \
				     (const struct trace_##type[]){ __VA_ARGS__ },  \
				     sizeof(struct trace_##type));                  \
	} while (0)

MemoryRegion *link_create(int first_fd, qemu_irq irq, MemoryRegion **buffers);

MemoryRegion *coins_create(void);

/* @shared_fd is 0 without a second machine. */
void lab_init(int shared_fd);

MemoryRegion *meter_create(void);
void meter_charge(CPURISCVState *env, int mode);
void meter_charge_hart(CPUState *cpu);
uint64_t meter_total(void);

/* How every one of our devices is accessed. */
#define DESC_REGISTER_ACCESS                                            \
	.endianness = DEVICE_LITTLE_ENDIAN, .valid.min_access_size = 8, \
	.valid.max_access_size = 8, .impl.min_access_size = 8, .impl.max_access_size = 8

#endif
