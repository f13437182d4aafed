// SPDX-License-Identifier: GPL-2.0-only
/* /dev/desc-disk: a file system image that the board maps as read-only memory. It needs no DMA. */
#include "driver.h"

#include <linux/blkdev.h>
#include <linux/io.h>
#include <linux/of_address.h>

static struct resource memory;
static const char *image;

static void read_piece(struct bio_vec *piece, u64 offset)
{
	if (desc_on_gem5)
		desc_ring(memory.start + offset, piece->bv_len, NULL, 0, bvec_virt(piece));
	else
		memcpy_to_bvec(piece, image + offset);
}

static void read_blocks(struct bio *request)
{
	struct bvec_iter position;
	struct bio_vec piece;

	if (bio_op(request) == REQ_OP_READ)
		bio_for_each_segment(piece, request, position)
			read_piece(&piece, position.bi_sector << SECTOR_SHIFT);
	else
		request->bi_status = BLK_STS_IOERR;
	bio_endio(request);
}

static int __init add_image(void)
{
	static const struct block_device_operations operations = { .submit_bio = read_blocks };
	struct device_node *node __free(device_node) =
		of_find_compatible_node(NULL, NULL, "desc,disk");
	struct gendisk *disk;

	if (!node || of_address_to_resource(node, 0, &memory))
		return 0;
	if (!desc_on_gem5)
		image = memremap(memory.start, resource_size(&memory), MEMREMAP_WB);
	disk = image || desc_on_gem5 ? blk_alloc_disk(NULL, NUMA_NO_NODE) : ERR_PTR(-ENOMEM);
	if (IS_ERR(disk))
		return PTR_ERR(disk);

	strscpy(disk->disk_name, "desc-disk");
	disk->fops = &operations;
	disk->flags |= GENHD_FL_NO_PART;
	set_capacity(disk, resource_size(&memory) >> SECTOR_SHIFT);
	set_disk_ro(disk, true);
	return add_disk(disk);
}
device_initcall(add_image);
