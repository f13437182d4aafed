/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The DESC driver. It manages an enclave's resources and protects nothing: whatever it gets wrong,
 * the Manager refuses, or ends the enclave for.
 */
#ifndef DESC_DRIVER_H
#define DESC_DRIVER_H

#define pr_fmt(format) "desc: " format

#include <asm/desc.h>
#include <asm/syscall.h>
#include <asm/unistd.h>
#include <desc/kernel.h>
#include <desc/manifest.h>
#include <linux/kref.h>
#include <linux/maple_tree.h>
#include <linux/mm.h>
#include <linux/mutex.h>
#include <linux/sizes.h>
#include <linux/srcu.h>

/* Memory that no file is behind, by its name in /proc/PID/maps. */
enum desc_area { DESC_ANONYMOUS, DESC_HEAP, DESC_STACK, DESC_AREAS };

struct desc_enclave {
	struct kref references; /* one for all its tasks, and one for each of its mappings' files */
	unsigned long id; /* 0 once the Manager has destroyed it */
	phys_addr_t control_pages, manifest_pages;
	size_t manifest_size; /* in whole pages; 0 if it has none */
	atomic_t tasks;

	/* Held across a change in Linux and the same change in the Manager, so both see one order.
	 */
	struct mutex layout;
	struct maple_tree extents;
	struct list_head threads;
	struct file *areas[DESC_AREAS];

	struct file *messages; /* standard error, as it was at the start */
	struct mutex telling;
	bool out_of_memory, told_ended;
	atomic_t told_full;
};

struct desc_thread {
	unsigned long id;
	struct desc_enclave *enclave;
	phys_addr_t control_pages;
	struct list_head siblings;
	u32 __user *tid_word;
	bool restarting;
};

static inline struct desc_thread *desc_current(void)
{
	return current_thread_info()->desc_thread;
}

/* Serves a call as for any process. */
static inline long linux_serves(struct pt_regs *regs, long number)
{
	syscall_handler(regs, number);
	return regs->a0;
}

/* board.c */
extern bool desc_on_gem5;
long desc_ring(phys_addr_t address, unsigned long value, const void *out, size_t size, void *in);
void desc_checkpoint(void);

/* pool.c */
size_t desc_pool_free_size(void);
bool desc_pool_take_at(phys_addr_t pa, size_t size);
phys_addr_t desc_pool_take_with_room(size_t *size, size_t below, size_t above);

/* enclave.c */
struct desc_enclave *desc_enclave_create(void);
void desc_enclave_put(struct desc_enclave *enclave);
void desc_enclave_task_gone(struct desc_enclave *enclave);
__printf(2, 3) void desc_tell(struct desc_enclave *enclave, const char *format, ...);
void desc_tell_pool_full(struct desc_enclave *enclave);
void desc_tell_violation(struct desc_enclave *enclave, unsigned long violation);
void __noreturn desc_enclave_ended(struct desc_enclave *enclave, unsigned long violation);

/* extent.c; hold the layout lock */
phys_addr_t desc_extent_find(struct desc_enclave *enclave, unsigned long va, unsigned long *start,
			     unsigned long *end);
int desc_extent_back(struct desc_enclave *enclave, unsigned long start, unsigned long end,
		     size_t below, size_t above);
int desc_extent_back_around(struct desc_enclave *enclave, struct vm_area_struct *vma,
			    unsigned long va);
void desc_extent_forget(struct desc_enclave *enclave, unsigned long start, unsigned long end);
void desc_extent_move(struct desc_enclave *enclave, unsigned long from, size_t size,
		      unsigned long to);

/* mapping.c */
struct file *desc_mapping_file(struct desc_enclave *enclave, const char *name, bool writable);
unsigned long desc_map_area(struct desc_enclave *enclave, enum desc_area area, unsigned long va,
			    size_t size, unsigned long prot, unsigned long flags);
bool desc_maps_a_file(struct desc_enclave *enclave, unsigned long start, unsigned long end);

/* load.c; hold the layout lock */
int desc_load(struct desc_enclave *enclave, unsigned long start, size_t size);
int desc_load_manifest(struct desc_enclave *enclave, const void *manifest);
int desc_adopt_file(struct desc_enclave *enclave, struct file *file, unsigned long start,
		    size_t size, loff_t offset, unsigned long prot, bool may_write);

/* launch.c */
void desc_launch(struct desc_enclave *enclave, const void *manifest);

/* memory-calls.c */
long desc_memory_call(struct desc_thread *thread, struct pt_regs *regs, long number);

/* syscall.c */
long desc_plain_call(long number, unsigned long a0, unsigned long a1, unsigned long a2);

/* thread.c */
struct desc_thread *desc_thread_prepare(struct desc_enclave *enclave);
void desc_thread_free(struct desc_thread *thread);
long desc_clone(struct desc_thread *parent, unsigned long flags, u32 __user *tid_word);
asmlinkage void __noreturn desc_return_to_enclave(struct pt_regs *regs, struct desc_thread *thread);

/* meter.c */
void desc_meter_loading(bool loading);

/* hooks.c */
extern const struct desc_hooks *desc_hooks;
void desc_hook_before_launch(struct pt_regs *regs);
bool desc_hook_before_call(struct pt_regs *regs);
void desc_hook_after_call(struct pt_regs *regs);
void desc_hook_before_resume(struct pt_regs *regs);

#endif
