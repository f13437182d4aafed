// SPDX-License-Identifier: GPL-2.0-only
/*
 * What a pool page is to Linux: an ordinary page, in a shared mapping of a file of ours, that is
 * on no list of the page cache. So mprotect, mremap, MADV_DONTNEED and get_user_pages all work
 * unchanged, nothing copies or swaps it, and every road from root to it ends at the hardware.
 */
#include "driver.h"

#include <linux/file.h>
#include <linux/mman.h>
#include <linux/mount.h>
#include <linux/pseudo_fs.h>
#include <linux/rmap.h>

#define DESC_FS_MAGIC 0xde5c

static struct vfsmount *files;
static struct inode *shared_inode;

struct filling {
	struct vm_area_struct *vma;
	phys_addr_t distance;
	int added;
};

static int fill_entry(pte_t *entry, unsigned long va, void *data)
{
	struct filling *filling = data;
	struct page *page = pfn_to_page(PHYS_PFN(va + filling->distance));

	if (!pte_none(ptep_get(entry)))
		return 0;
	get_page(page);
	folio_add_file_rmap_pte(page_folio(page), page, filling->vma);
	set_pte(entry, pte_mkdirty(mk_pte(page, filling->vma->vm_page_prot)));
	filling->added++;
	return 0;
}

/* Maps the whole extent at once, up to one page table's worth. */
static int map_around(struct desc_enclave *enclave, struct vm_area_struct *vma, unsigned long va)
{
	struct filling filling = { vma };
	unsigned long start, end;
	int error = 0;

	if (!desc_extent_find(enclave, va, &start, &end))
		error = desc_extent_back_around(enclave, vma, va);
	if (error)
		return error;

	filling.distance = desc_extent_find(enclave, va, &start, &end) - va;
	start = max3(start, vma->vm_start, va & PMD_MASK);
	end = min3(end, vma->vm_end, (va & PMD_MASK) + PMD_SIZE);
	error = apply_to_page_range(vma->vm_mm, start, end - start, fill_entry, &filling);
	add_mm_counter(vma->vm_mm, MM_FILEPAGES, filling.added);
	update_mmu_cache(vma, va, NULL);
	return error;
}

/* The layout lock's holder may be waiting for the lock on this address space, which we hold. */
static vm_fault_t wait_and_retry(struct desc_enclave *enclave, struct vm_fault *fault)
{
	if (!(fault->flags & FAULT_FLAG_ALLOW_RETRY) || fault->flags & FAULT_FLAG_RETRY_NOWAIT)
		return VM_FAULT_SIGBUS;
	kref_get(&enclave->references);
	release_fault_lock(fault);
	mutex_lock(&enclave->layout);
	mutex_unlock(&enclave->layout);
	desc_enclave_put(enclave);
	return VM_FAULT_RETRY;
}

static vm_fault_t handle_fault(struct vm_fault *fault)
{
	struct desc_enclave *enclave = fault->vma->vm_file->private_data;
	int error = -EFAULT;

	/* A core dump would otherwise back every page that the program ever reserved. */
	if (current->flags & PF_DUMPCORE)
		return VM_FAULT_SIGBUS;
	if (!mutex_trylock(&enclave->layout))
		return wait_and_retry(enclave, fault);
	if (enclave->id)
		error = map_around(enclave, fault->vma, fault->address);
	mutex_unlock(&enclave->layout);

	if (error == -ENOMEM && desc_in_enclave())
		enclave->out_of_memory = true;
	/* A thread that cannot go on learns why when it tries to resume. */
	return !error || fault->flags & FAULT_FLAG_USER ? VM_FAULT_NOPAGE : VM_FAULT_SIGBUS;
}

static int map_file(struct file *file, struct vm_area_struct *vma)
{
	static const struct vm_operations_struct operations = { .fault = handle_fault };

	vma->vm_ops = &operations;
	return 0;
}

static int release_file(struct inode *inode, struct file *file)
{
	desc_enclave_put(file->private_data);
	return 0;
}

/* A file whose mappings are the enclave's memory, and show as @name in /proc/PID/maps. */
struct file *desc_mapping_file(struct desc_enclave *enclave, const char *name, bool writable)
{
	static const struct file_operations operations = { .mmap = map_file,
							   .release = release_file };
	struct file *file;

	ihold(shared_inode);
	file = alloc_file_pseudo(shared_inode, files, name, writable ? O_RDWR : O_RDONLY,
				 &operations);
	if (IS_ERR(file)) {
		iput(shared_inode);
		return NULL;
	}
	kref_get(&enclave->references);
	file->private_data = enclave;
	return file;
}

/* As mmap() of anonymous memory. */
unsigned long desc_map_area(struct desc_enclave *enclave, enum desc_area area, unsigned long va,
			    size_t size, unsigned long prot, unsigned long flags)
{
	flags &= MAP_FIXED | MAP_FIXED_NOREPLACE;
	if (!flags) {
		mmap_write_lock(current->mm);
		va = get_unmapped_area(NULL, va & PAGE_MASK, PAGE_ALIGN(size), 0, 0);
		mmap_write_unlock(current->mm);
		if (IS_ERR_VALUE(va))
			return va;
	}
	/* With its address as its offset, a mapping merges with its neighbours. */
	return vm_mmap(enclave->areas[area], va, size, prot, MAP_SHARED | (flags ?: MAP_FIXED), va);
}

bool desc_maps_a_file(struct desc_enclave *enclave, unsigned long start, unsigned long end)
{
	VMA_ITERATOR(iterator, current->mm, start);
	struct vm_area_struct *vma;
	bool found = false;

	mmap_read_lock(current->mm);
	for_each_vma_range(iterator, vma, end)
		found |= vma->vm_file != enclave->areas[DESC_ANONYMOUS] &&
			 vma->vm_file != enclave->areas[DESC_HEAP] &&
			 vma->vm_file != enclave->areas[DESC_STACK];
	mmap_read_unlock(current->mm);
	return found;
}

static char *bare_name(struct dentry *dentry, char *buffer, int size)
{
	int room = size - dentry->d_name.len - 1;

	return room < 0 ? ERR_PTR(-ENAMETOOLONG) : strcpy(buffer + room, dentry->d_name.name);
}

static int init_context(struct fs_context *context)
{
	static const struct dentry_operations names = { .d_dname = bare_name };
	struct pseudo_fs_context *pseudo = init_pseudo(context, DESC_FS_MAGIC);

	if (!pseudo)
		return -ENOMEM;
	pseudo->dops = &names;
	return 0;
}

static int __init mount_files(void)
{
	static struct file_system_type type = { .name = "desc",
						.init_fs_context = init_context,
						.kill_sb = kill_anon_super };

	files = kern_mount(&type);
	BUG_ON(IS_ERR(files));
	shared_inode = alloc_anon_inode(files->mnt_sb);
	BUG_ON(IS_ERR(shared_inode));
	/* So it counts as anonymous memory, which a core dump tries to include. */
	clear_nlink(shared_inode);
	return 0;
}
fs_initcall(mount_files);
