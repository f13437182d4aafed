// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The link: the guest's standard streams and control channel, each a descriptor of the host.
 * Bytes pass through buffers of the device's own, so unlike virtio it cannot reach the pool.
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "hw/irq.h"
#include "qapi/error.h"
#include "qemu/main-loop.h"
#include "system/cpu-timers.h"

#include <poll.h>

static struct channel {
	int fd;
	uint8_t *to_host, *from_host;
	int64_t sent, received;
	bool interrupting;
} channels[LINK_CHANNELS];

static qemu_irq interrupt;

static void set_interrupting(struct channel *channel, bool interrupting)
{
	bool any = false;

	channel->interrupting = interrupting;
	for (int i = 0; i < LINK_CHANNELS; i++)
		any |= channels[i].interrupting;
	qemu_set_irq(interrupt, any);
}

static bool wait_for(int fd, short events, int timeout_ms)
{
	struct pollfd request = { .fd = fd, .events = events };

	return RETRY_ON_EINTR(poll(&request, 1, timeout_ms)) > 0;
}

/* The host's descriptors may be non-blocking, and are not ours to change. */
static ssize_t transfer(int fd, uint8_t *bytes, size_t count, bool to_host)
{
	for (;;) {
		ssize_t moved =
			RETRY_ON_EINTR(to_host ? write(fd, bytes, count) : read(fd, bytes, count));

		if (moved >= 0 || errno != EAGAIN)
			return moved;
		wait_for(fd, to_host ? POLLOUT : POLLIN, -1);
	}
}

/* The whole machine waits here, so the host's pace never shows in a deterministic run. */
static ssize_t transfer_all(int fd, uint8_t *bytes, size_t count, bool to_host)
{
	size_t done = 0;

	while (done < count) {
		ssize_t moved = transfer(fd, bytes + done, count - done, to_host);

		if (moved <= 0)
			return done ?: moved;
		done += moved;
	}
	return done;
}

static void became_readable(void *opaque)
{
	struct channel *channel = opaque;

	qemu_set_fd_handler(channel->fd, NULL, NULL, NULL);
	set_interrupting(channel, true);
}

static bool is_ready(struct channel *channel)
{
	if (icount_enabled() || wait_for(channel->fd, POLLIN, 0))
		return true;
	qemu_set_fd_handler(channel->fd, became_readable, NULL, channel);
	return false;
}

static uint64_t link_read(void *opaque, hwaddr offset, unsigned int size)
{
	struct channel *channel = &channels[offset / LINK_REGISTERS(1)];

	switch (offset % LINK_REGISTERS(1)) {
	case LINK_SEND:
		return channel->sent;
	case LINK_RECEIVE:
		return channel->received;
	case LINK_READY:
		return is_ready(channel);
	default:
		return 0;
	}
}

static void link_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	struct channel *channel = &channels[offset / LINK_REGISTERS(1)];
	size_t count = MIN(value, LINK_BUFFER_SIZE);

	switch (offset % LINK_REGISTERS(1)) {
	case LINK_SEND:
		channel->sent = transfer_all(channel->fd, channel->to_host, count, true);
		break;
	case LINK_RECEIVE:
		if (icount_enabled())
			channel->received =
				transfer_all(channel->fd, channel->from_host, count, false);
		else if (is_ready(channel))
			channel->received = transfer(channel->fd, channel->from_host, count, false);
		else
			channel->received = -1;
		break;
	case LINK_ACKNOWLEDGE:
		set_interrupting(channel, false);
		break;
	}
}

MemoryRegion *link_create(int first_fd, qemu_irq irq, MemoryRegion **buffers)
{
	static const MemoryRegionOps ops = { link_read, link_write, DESC_REGISTER_ACCESS };
	static MemoryRegion registers, memory;
	uint8_t *bytes;

	memory_region_init_ram(&memory, NULL, "desc.link-buffers", LINK_SEND_BUFFER(LINK_CHANNELS),
			       &error_fatal);
	bytes = memory_region_get_ram_ptr(&memory);
	for (int i = 0; i < LINK_CHANNELS; i++)
		channels[i] = (struct channel){ .fd = first_fd < 0 ? -1 : first_fd + i,
						.to_host = bytes + LINK_SEND_BUFFER(i),
						.from_host = bytes + LINK_RECEIVE_BUFFER(i) };
	interrupt = irq;
	*buffers = &memory;
	memory_region_init_io(&registers, NULL, &ops, NULL, "desc.link",
			      LINK_REGISTERS(LINK_CHANNELS));
	return &registers;
}
