// SPDX-License-Identifier: GPL-2.0-only
/*
 * Loading files. Linux first maps a file as it would for any process. The Manager copies those
 * pages into the pool, which Linux cannot write, and the copy takes the mapping's place.
 */
#include "driver.h"

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/mman.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#define PAGES_AT_ONCE 32

static int copy_pages(struct desc_enclave *enclave, unsigned long va, unsigned long end)
{
	struct page *pages[PAGES_AT_ONCE];
	int error = 0;

	while (va < end && !error) {
		int count = get_user_pages_fast(va, min_t(long, PHYS_PFN(end - va), PAGES_AT_ONCE),
						0, pages);

		if (count <= 0)
			return count ?: -EFAULT;
		for (int i = 0; i < count; i++, va += PAGE_SIZE) {
			if (desc_sbi(DESC_LOAD, enclave->id, va, page_to_phys(pages[i]), PAGE_SIZE)
				    .error)
				error = -EFAULT;
			put_page(pages[i]);
		}
	}
	return error;
}

/* Backs a range that the Manager holds as loading, and fills it with what Linux has mapped there.
 */
int desc_load(struct desc_enclave *enclave, unsigned long start, size_t size)
{
	int error = desc_extent_back(enclave, start, start + size, 0, 0);

	if (error)
		return error;
	desc_meter_loading(true);
	error = copy_pages(enclave, start, start + size);
	desc_meter_loading(false);
	return error;
}

/* @manifest is from vmalloc(). */
int desc_load_manifest(struct desc_enclave *enclave, const void *manifest)
{
	if (!manifest)
		return 0;
	enclave->manifest_pages = desc_pool_take(enclave->manifest_size);
	if (!enclave->manifest_pages)
		return -ENOMEM;
	for (size_t done = 0; done < enclave->manifest_size; done += PAGE_SIZE)
		if (desc_sbi(DESC_MANIFEST, enclave->id, enclave->manifest_pages + done,
			     page_to_phys(vmalloc_to_page(manifest + done)))
			    .error)
			return -EINVAL;
	return 0;
}

/* Replaces Linux's readable mapping of @file with the enclave's own copy. */
int desc_adopt_file(struct desc_enclave *enclave, struct file *file, unsigned long start,
		    size_t size, loff_t offset, unsigned long prot, bool may_write)
{
	char *buffer __free(kfree) = kmalloc(PATH_MAX, GFP_KERNEL);
	const char *name = buffer ? d_path(file_user_path(file), buffer, PATH_MAX) : "";
	loff_t file_end = PAGE_ALIGN(i_size_read(file_inode(file)));
	struct file *copy;
	unsigned long mapped;
	int error;

	/* Past the end of the file there is nothing to copy, and the program finds zeros. */
	error = desc_load(enclave, start, clamp_t(loff_t, file_end - offset, 0, size));
	if (error)
		return error;

	copy = desc_mapping_file(enclave, IS_ERR(name) ? "" : name, may_write);
	if (!copy)
		return -ENOMEM;
	mapped = vm_mmap(copy, start, size, prot, MAP_SHARED | MAP_FIXED, offset);
	fput(copy);
	return IS_ERR_VALUE(mapped) ? mapped : 0;
}
