// SPDX-License-Identifier: GPL-2.0-only
/* The link to the host: /dev/host-stdin and its siblings, which behave like pipes. */
#include "driver.h"

#include <desc/devices.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/miscdevice.h>
#include <linux/mod_devicetable.h>
#include <linux/once.h>
#include <linux/platform_device.h>
#include <linux/poll.h>
#include <linux/sched/signal.h>
#include <linux/uio.h>
#include <linux/vmalloc.h>

static struct channel {
	struct miscdevice device;
	void __iomem *registers;
	phys_addr_t address; /* of the registers, for gem5's doorbell */
	char *to_host, *from_host;
	struct mutex sending, receiving;
	size_t unread_start, unread_end; /* received from the host, and not yet read */
} channels[LINK_CHANNELS];

static DECLARE_WAIT_QUEUE_HEAD(readers);

static struct channel *channel_of(struct file *file)
{
	return container_of(file->private_data, struct channel, device);
}

static void look_again(struct timer_list *unused)
{
	wake_up_interruptible(&readers);
}

/* gem5's script cannot interrupt. */
static DEFINE_TIMER(polling, look_again);

static bool is_readable(struct channel *channel)
{
	if (channel->unread_start < channel->unread_end)
		return true;
	if (!desc_on_gem5)
		return readq(channel->registers + LINK_READY);
	if (desc_ring(channel->address + LINK_READY, 0, NULL, 0, NULL))
		return true;
	timer_reduce(&polling, jiffies + 1);
	return false;
}

/* Moves bytes between one of the channel's buffers and the host. Returns how many, or -1. */
static long transfer(struct channel *channel, int direction, size_t count)
{
	bool out = direction == LINK_SEND;

	if (desc_on_gem5)
		return desc_ring(channel->address + direction, count, channel->to_host,
				 out ? count : 0, out ? NULL : channel->from_host);
	writeq(count, channel->registers + direction);
	return readq(channel->registers + direction);
}

static int open(struct inode *inode, struct file *file)
{
	if (desc_on_gem5)
		DO_ONCE_SLEEPABLE(desc_checkpoint);
	return stream_open(inode, file);
}

static ssize_t receive(struct kiocb *request, struct iov_iter *to)
{
	struct channel *channel = channel_of(request->ki_filp);
	size_t copied;

	if (!iov_iter_count(to))
		return 0;
	if (request->ki_filp->f_flags & O_NONBLOCK && !is_readable(channel))
		return -EAGAIN;
	if (wait_event_interruptible(readers, is_readable(channel)))
		return -ERESTARTSYS;

	guard(mutex)(&channel->receiving);
	if (channel->unread_start == channel->unread_end) {
		long received;

		/* No more than was asked for: the rest stays for whoever reads next on the host. */
		received = transfer(channel, LINK_RECEIVE, iov_iter_count(to));
		if (received <= 0)
			return received ? -EIO : 0;
		channel->unread_start = 0;
		channel->unread_end = received;
	}
	copied = copy_to_iter(channel->from_host + channel->unread_start,
			      channel->unread_end - channel->unread_start, to);
	channel->unread_start += copied;
	return copied ?: -EFAULT;
}

static ssize_t send(struct kiocb *request, struct iov_iter *from)
{
	struct channel *channel = channel_of(request->ki_filp);
	size_t total = 0;

	guard(mutex)(&channel->sending);
	while (iov_iter_count(from)) {
		size_t count = copy_from_iter(channel->to_host, LINK_BUFFER_SIZE, from);

		if (!count)
			return total ?: -EFAULT;
		if (transfer(channel, LINK_SEND, count) != count) {
			send_sig(SIGPIPE, current, 0);
			return total ?: -EPIPE;
		}
		total += count;
	}
	return total;
}

static __poll_t poll(struct file *file, poll_table *table)
{
	poll_wait(file, &readers, table);
	return (file->f_mode & FMODE_READ && is_readable(channel_of(file)) ? EPOLLIN | EPOLLRDNORM :
									     0) |
	       (file->f_mode & FMODE_WRITE ? EPOLLOUT | EPOLLWRNORM : 0);
}

static irqreturn_t interrupted(int irq, void *unused)
{
	for (int i = 0; i < LINK_CHANNELS; i++)
		writeq(0, channels[i].registers + LINK_ACKNOWLEDGE);
	wake_up_interruptible(&readers);
	return IRQ_HANDLED;
}

static int probe(struct platform_device *link)
{
	static const char *const names[] = { "host-stdin", "host-stdout", "host-stderr",
					     "host-control" };
	static const struct file_operations operations = {
		.open = open, .read_iter = receive, .write_iter = send, .poll = poll
	};
	void __iomem *registers = devm_platform_ioremap_resource(link, 0);
	char *buffers = desc_on_gem5 ?
				vmalloc(LINK_SEND_BUFFER(LINK_CHANNELS)) ?: ERR_PTR(-ENOMEM) :
				(char __force *)devm_platform_ioremap_resource(link, 1);
	int error = PTR_ERR_OR_ZERO(registers) ?: PTR_ERR_OR_ZERO(buffers);

	for (int i = 0; i < LINK_CHANNELS && !error; i++) {
		struct channel *channel = &channels[i];

		channel->device = (struct miscdevice){ MISC_DYNAMIC_MINOR, names[i], &operations };
		channel->registers = registers + LINK_REGISTERS(i);
		channel->address = link->resource[0].start + LINK_REGISTERS(i);
		channel->to_host = buffers + LINK_SEND_BUFFER(i);
		channel->from_host = buffers + LINK_RECEIVE_BUFFER(i);
		mutex_init(&channel->sending);
		mutex_init(&channel->receiving);
		error = misc_register(&channel->device);
	}
	if (error || desc_on_gem5)
		return error;
	return devm_request_irq(&link->dev, platform_get_irq(link, 0), interrupted, 0, "desc-link",
				NULL);
}

static const struct of_device_id matches[] = { { .compatible = "desc,link" }, {} };
static struct platform_driver link_driver = {
	.probe = probe,
	.driver = { .name = "desc-link", .of_match_table = matches, .suppress_bind_attrs = true },
};
builtin_platform_driver(link_driver);
