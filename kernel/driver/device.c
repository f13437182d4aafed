// SPDX-License-Identifier: GPL-2.0-only
/* /dev/desc, through which desc-run starts enclaves, and /proc/desc, which shows the pool. */
#include "driver.h"

#include <desc/ioctl.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

/* Before exec, which takes the caller's memory away. */
static void *copy_manifest(const struct desc_exec *request)
{
	void *manifest;

	if (!request->manifest_size)
		return NULL;
	if (request->manifest_size > DESC_MANIFEST_MAX_SIZE)
		return ERR_PTR(-EFBIG);
	manifest = vzalloc(PAGE_ALIGN(request->manifest_size));
	if (manifest && !copy_from_user(manifest, request->manifest, request->manifest_size))
		return manifest;
	vfree(manifest);
	return ERR_PTR(manifest ? -EFAULT : -ENOMEM);
}

static long exec_enclave(struct file *file, unsigned int command, unsigned long argument)
{
	struct desc_enclave *enclave;
	struct desc_exec request;
	long error = -ENOMEM;
	void *manifest;

	if (command != DESC_IOCTL_EXEC)
		return -ENOTTY;
	if (!desc_pool_start)
		return -ENODEV;
	if (copy_from_user(&request, (void __user *)argument, sizeof(request)))
		return -EFAULT;
	manifest = copy_manifest(&request);
	if (IS_ERR(manifest))
		return PTR_ERR(manifest);

	enclave = desc_enclave_create();
	if (enclave) {
		enclave->manifest_size = PAGE_ALIGN(request.manifest_size);
		error = desc_plain_call(__NR_execve, (unsigned long)request.path,
					(unsigned long)request.argv, (unsigned long)request.envp);
		if (error)
			desc_enclave_task_gone(enclave);
		else
			desc_launch(enclave, manifest);
	}
	if (error)
		vfree(manifest);
	return error;
}

static int show_pool(struct seq_file *file, void *unused)
{
	seq_printf(file, "PoolStart: %pa\nPoolTotal: %llu kB\nPoolFree: %zu kB\n", &desc_pool_start,
		   (desc_pool_end - desc_pool_start) / SZ_1K, desc_pool_free_size() / SZ_1K);
	return 0;
}

static int __init add_device(void)
{
	static const struct file_operations operations = { .unlocked_ioctl = exec_enclave };
	static struct miscdevice device = { MISC_DYNAMIC_MINOR, "desc", &operations, .mode = 0666 };

	proc_create_single("desc", 0, NULL, show_pool);
	return misc_register(&device);
}
device_initcall(add_device);
