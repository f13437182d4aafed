/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The registers of the devices that DESC adds to the board. All are 64 bits wide, and the device
 * tree says where each device is. None can be made to touch memory on Linux's behalf.
 */
#ifndef DESC_DEVICES_H
#define DESC_DEVICES_H

/* "desc,trace-port": answers M-mode alone. */
#define TRACE_PORT_LISTENING 0x00 /* 1 if the host records events */
#define TRACE_PORT_EMIT 0x08 /* write TRACE_PORT_EVENT() */
#define TRACE_PORT_SEED 0x40 /* this boot's entropy, from the host */
#define TRACE_PORT_SEED_SIZE 32
#define TRACE_PORT_DEVICE_KEY 0x60 /* the same in every boot of this device */
#define TRACE_PORT_DEVICE_KEY_SIZE 32

#define TRACE_PORT_EVENT(code, words, address) \
	((uint64_t)(code) << 56 | (uint64_t)(words) << 48 | (uint64_t)(address))

/* "desc,link": byte streams to the host. Each channel has these registers, and two buffers. */
#define LINK_CHANNELS 4 /* standard input, output and error, and control */
#define LINK_REGISTERS(channel) (0x40 * (channel))
#define LINK_SEND 0x00 /* write a count to send that much; read the count sent, or -1 */
#define LINK_RECEIVE 0x08 /* write the most to take; read the count, 0 at the end, or -1 */
#define LINK_READY 0x10 /* 1 if there is something to receive; if 0, an interrupt will follow */
#define LINK_ACKNOWLEDGE 0x18 /* write to end this channel's interrupt */

#define LINK_BUFFER_SIZE 0x10000
#define LINK_SEND_BUFFER(channel) (2 * LINK_BUFFER_SIZE * (channel))
#define LINK_RECEIVE_BUFFER(channel) (LINK_SEND_BUFFER(channel) + LINK_BUFFER_SIZE)

/* "desc,meter": instructions so far, summed over harts. It counts in deterministic runs alone. */
#define METER_USER 0x00
#define METER_SUPERVISOR 0x08
#define METER_MACHINE 0x10
#define METER_MEASURING 0x18 /* write 1 and 0 around loading a file; read the part so spent */
#define METER_COUNTERS 4

/* On gem5 alone, by desc/doorbell.h. A mark gives a line of counts, as text. */
#define GEM5_CHECKPOINT 0x10204000
#define GEM5_STOP 0x10204008
#define GEM5_MARK 0x10204010

/* For the labs, and not in the device tree. S-mode alone reads the next coin: 1 once none is left.
 */
#define COINS_BASE 0x10203000

#endif
