// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The trace port: one ordered stream of events to the host. The harts write to it directly, and
 * the Manager through a register. Writes to the host block, so a slow reader loses nothing.
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "exec/cpu-common.h"
#include "internals.h"
#include "qemu/error-report.h"
#include "qemu/timer.h"
#include "system/cpu-timers.h"
#include "system/system.h"

/* Short enough to look live, long enough to send many events at once. */
#define FLUSH_INTERVAL_MS 10

static struct {
	int fd;
	QemuMutex lock;
	QEMUTimer *timer;
	size_t used;
	uint8_t buffer[64 * 1024];
	uint8_t seed[TRACE_PORT_SEED_SIZE];
	uint8_t device_key[TRACE_PORT_DEVICE_KEY_SIZE];
} port;

static void send_buffer(void)
{
	if (qemu_write_full(port.fd, port.buffer, port.used) != port.used) {
		error_report("the trace's reader has gone: %s", strerror(errno));
		_exit(EXIT_FAILURE);
	}
	port.used = 0;
}

void trace_record(CPURISCVState *env, int source, int code, const void *event, size_t size)
{
	struct trace_header header = { code, source, env->mhartid, size / 8 };

	qemu_mutex_lock(&port.lock);
	header.time = icount_enabled() ? meter_total() : qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
	if (port.used + sizeof(header) + size > sizeof(port.buffer))
		send_buffer();
	/* Only now, so that an idle machine costs the host nothing. */
	if (!port.used)
		timer_mod_anticipate(port.timer,
				     qemu_clock_get_ms(QEMU_CLOCK_REALTIME) + FLUSH_INTERVAL_MS);
	memcpy(port.buffer + port.used, &header, sizeof(header));
	memcpy(port.buffer + port.used + sizeof(header), event, size);
	port.used += sizeof(header) + size;
	qemu_mutex_unlock(&port.lock);
	run_control_saw(code);
}

static void flush(void *opaque)
{
	qemu_mutex_lock(&port.lock);
	send_buffer();
	qemu_mutex_unlock(&port.lock);
}

void trace_notice(CPURISCVState *env, int code, const void *words, size_t size)
{
	trace_record(env, TRACE_SOURCE_HARDWARE, code, words, size);
	flush(NULL);
}

static void flush_at_exit(Notifier *notifier, void *opaque)
{
	CPUState *cpu;

	CPU_FOREACH(cpu) {
		evidence_flush_touches(cpu_env(cpu));
		evidence_settle_refusal(cpu_env(cpu), false);
	}
	flush(NULL);
}

/* Not when M-mode borrows Linux's privilege (MPRV) to emulate an access for it, either. */
static bool from_machine_mode(void *opaque, hwaddr offset, unsigned int size, bool write,
			      MemTxAttrs attrs)
{
	return current_cpu && riscv_env_mmu_index(cpu_env(current_cpu), false) == MMUIdx_M;
}

static uint64_t port_read(void *opaque, hwaddr offset, unsigned int size)
{
	if (offset - TRACE_PORT_SEED < sizeof(port.seed))
		return ldq_le_p(port.seed + offset - TRACE_PORT_SEED);
	if (offset - TRACE_PORT_DEVICE_KEY < sizeof(port.device_key))
		return ldq_le_p(port.device_key + offset - TRACE_PORT_DEVICE_KEY);
	return offset == TRACE_PORT_LISTENING && desc.tracing;
}

static void port_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	uint64_t event[UINT8_MAX] = { 0 };
	size_t event_size = 8 * extract64(value, 48, 8);

	if (offset != TRACE_PORT_EMIT || !desc.tracing)
		return;
	cpu_physical_memory_read(extract64(value, 0, 48), event, event_size);
	trace_record(cpu_env(current_cpu),
		     desc.has_epmp ? TRACE_SOURCE_MANAGER : TRACE_SOURCE_STAND_IN, value >> 56,
		     event, event_size);
}

static void take_secret(const char *variable, uint8_t *bytes, size_t size)
{
	const char *hex = getenv(variable);

	if (!hex || strlen(hex) != 2 * size) {
		error_report("%s must hold %zu bytes in hexadecimal", variable, size);
		exit(EXIT_FAILURE);
	}
	for (size_t i = 0; i < size; i++)
		sscanf(hex + 2 * i, "%2hhx", &bytes[i]);
}

/* @fd is negative if nobody listens. */
MemoryRegion *trace_port_create(int fd)
{
	static const MemoryRegionOps ops = { port_read, port_write, DESC_REGISTER_ACCESS,
					     .valid.accepts = from_machine_mode };
	static Notifier at_exit = { .notify = flush_at_exit };
	static MemoryRegion registers;

	take_secret("DESC_SEED", port.seed, sizeof(port.seed));
	take_secret("DESC_DEVICE_KEY", port.device_key, sizeof(port.device_key));

	if (fd >= 0) {
		desc.tracing = true;
		port.fd = fd;
		qemu_mutex_init(&port.lock);
		port.timer = timer_new_ms(QEMU_CLOCK_REALTIME, flush, NULL);
		qemu_add_exit_notifier(&at_exit);
		run_control_init(fd);
	}
	memory_region_init_io(&registers, NULL, &ops, NULL, "desc.trace-port", TARGET_PAGE_SIZE);
	return &registers;
}
