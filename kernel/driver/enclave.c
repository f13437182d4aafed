// SPDX-License-Identifier: GPL-2.0-only
/* An enclave's life in Linux, and the messages that say why one cannot go on. */
#include "driver.h"

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/sched/task.h>
#include <linux/slab.h>

#define VIOLATION_NAME(code, name, sentence) name,
#define VIOLATION_SENTENCE(code, name, sentence) sentence,
static const char *const violation_names[] = { DESC_VIOLATIONS(VIOLATION_NAME) };
static const char *const violation_sentences[] = { DESC_VIOLATIONS(VIOLATION_SENTENCE) };

/* Makes the current task an enclave's only one. It has no thread yet. */
struct desc_enclave *desc_enclave_create(void)
{
	static const char *const area_names[] = { "[enclave]", "[heap]", "[stack]" };
	struct desc_enclave *enclave = kzalloc(sizeof(*enclave), GFP_KERNEL);

	if (!enclave)
		return NULL;
	kref_init(&enclave->references);
	atomic_set(&enclave->tasks, 1);
	mutex_init(&enclave->layout);
	mutex_init(&enclave->telling);
	mt_init(&enclave->extents);
	INIT_LIST_HEAD(&enclave->threads);
	enclave->messages = fget(2);
	for (int area = 0; area < DESC_AREAS; area++) {
		enclave->areas[area] = desc_mapping_file(enclave, area_names[area], true);
		if (!enclave->areas[area]) {
			desc_enclave_task_gone(enclave);
			return NULL;
		}
	}
	return enclave;
}

static void free_enclave(struct kref *references)
{
	kfree(container_of(references, struct desc_enclave, references));
}

void desc_enclave_put(struct desc_enclave *enclave)
{
	kref_put(&enclave->references, free_enclave);
}

/* The last task to go does this before its parent hears of it, so the pool is free by then. */
void desc_enclave_task_gone(struct desc_enclave *enclave)
{
	struct desc_thread *thread, *next;

	if (!atomic_dec_and_test(&enclave->tasks))
		return;

	mutex_lock(&enclave->layout);
	if (enclave->id && desc_sbi(DESC_DESTROY, enclave->id).error) {
		pr_err("the Manager would not destroy enclave %lu; its pages are lost\n",
		       enclave->id);
	} else {
		desc_extent_forget(enclave, 0, TASK_SIZE_MAX);
		list_for_each_entry_safe(thread, next, &enclave->threads, siblings)
			desc_thread_free(thread);
		if (enclave->control_pages)
			desc_pool_give_back(enclave->control_pages, DESC_ENCLAVE_CONTROL_SIZE);
		if (enclave->manifest_pages)
			desc_pool_give_back(enclave->manifest_pages, enclave->manifest_size);
	}
	enclave->id = 0;
	mtree_destroy(&enclave->extents);
	mutex_unlock(&enclave->layout);

	for (int area = 0; area < DESC_AREAS && enclave->areas[area]; area++)
		fput(enclave->areas[area]);
	if (enclave->messages)
		fput(enclave->messages);
	desc_enclave_put(enclave);
}

/* To the kernel's log, and to whoever started the enclave. */
void desc_tell(struct desc_enclave *enclave, const char *format, ...)
{
	struct file *file = enclave->messages;
	char line[256];
	va_list arguments;
	int size =
		scnprintf(line, sizeof(line), "desc: %s (pid %d): ", current->comm, current->tgid);

	va_start(arguments, format);
	size += vscnprintf(line + size, sizeof(line) - size, format, arguments);
	va_end(arguments);
	printk(KERN_INFO "%s", line);
	if (file && file->f_mode & FMODE_WRITE && file->f_op->write_iter && !file->f_op->write)
		kernel_write(file, line, size, &file->f_pos);
}

void desc_tell_pool_full(struct desc_enclave *enclave)
{
	if (!atomic_xchg(&enclave->told_full, true))
		desc_tell(
			enclave,
			"the enclave pool is full (%zu of %llu MiB free). --memory makes it larger.\n",
			desc_pool_free_size() / SZ_1M,
			DIV_ROUND_UP(desc_pool_end - desc_pool_start, SZ_1M));
}

void desc_tell_violation(struct desc_enclave *enclave, unsigned long violation)
{
	if (violation && violation < ARRAY_SIZE(violation_names))
		desc_tell(enclave, "the Manager ended the enclave: %s: %s.\n",
			  violation_names[violation], violation_sentences[violation]);
	else
		desc_tell(enclave, "the Manager refused to run the enclave.\n");
}

/* Ends the process, after one message however many of its threads come here. */
void desc_enclave_ended(struct desc_enclave *enclave, unsigned long violation)
{
	mutex_lock(&enclave->telling);
	if (enclave->out_of_memory)
		desc_tell_pool_full(enclave);
	else if (!enclave->told_ended)
		desc_tell_violation(enclave, violation);
	enclave->told_ended = true;
	mutex_unlock(&enclave->telling);
	do_group_exit(SIGKILL);
}
