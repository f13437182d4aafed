// SPDX-License-Identifier: GPL-2.0-or-later
/* What labs add to the board: notes, and a device of their own. */
#include "qemu/osdep.h"
#include "desc.h"
#include "desc/lab-device.h"
#include "exec/address-spaces.h"
#include "qemu/error-report.h"
#include "qemu/main-loop.h"
#include "qemu/sockets.h"

#include <dlfcn.h>

#define RAM_BASE 0x80000000

static typeof(lab_device_access) *device_access;
static typeof(lab_device_serve) *device_serve;

static struct lab_caller caller_on(CPURISCVState *env)
{
	return (struct lab_caller){ env->mhartid, env->priv, env->desc_enclave };
}

static void record_note(CPURISCVState *env, int by, uint64_t topic, const uint64_t *values)
{
	struct trace_note note = { .by = by, .mode = env->priv, .enclave = env->desc_enclave };

	memcpy(&note.topic, &topic, sizeof(topic));
	memcpy(note.values, values, sizeof(note.values));
	meter_charge(env, env->priv);
	if (desc.tracing)
		trace_record(env, TRACE_SOURCE_HARDWARE, TRACE_CODE_note, &note, sizeof(note));
}

static void record_for_device(const char *topic, const uint64_t values[NOTE_VALUES])
{
	uint64_t letters = 0;

	memcpy(&letters, topic, strnlen(topic, sizeof(letters)));
	record_note(cpu_env(current_cpu ?: first_cpu), TRACE_BY_DEVICE, letters, values);
}

static bool dma(uint64_t pa, void *bytes, size_t size, bool to_memory)
{
	struct range ram = { RAM_BASE, desc.pool.base + desc.pool.size - RAM_BASE };

	return range_holds(ram, pa, size) &&
	       address_space_rw(&address_space_memory, pa, MEMTXATTRS_UNSPECIFIED, bytes, size,
				to_memory) == MEMTX_OK;
}

static MemTxResult load(void *opaque, hwaddr offset, uint64_t *value, unsigned int size,
			MemTxAttrs attrs)
{
	*value = 0;
	return current_cpu && device_access(caller_on(cpu_env(current_cpu)), offset, size, value,
					    false) ?
		       MEMTX_OK :
		       MEMTX_ERROR;
}

static MemTxResult store(void *opaque, hwaddr offset, uint64_t value, unsigned int size,
			 MemTxAttrs attrs)
{
	return current_cpu && device_access(caller_on(cpu_env(current_cpu)), offset, size, &value,
					    true) ?
		       MEMTX_OK :
		       MEMTX_ERROR;
}

static RISCVException is_present(CPURISCVState *env, int csr)
{
	return csr == CSR_NOTE || device_serve ? RISCV_EXCP_NONE : RISCV_EXCP_ILLEGAL_INST;
}

static RISCVException read_csr(CPURISCVState *env, int csr, target_ulong *value)
{
	*value = 0;
	return RISCV_EXCP_NONE;
}

static RISCVException write_csr(CPURISCVState *env, int csr, target_ulong value)
{
	BQL_LOCK_GUARD();
	if (csr == CSR_NOTE)
		record_note(env, TRACE_BY_PROGRAM, value, &env->gpr[xA0]);
	else
		device_serve(caller_on(env), value, &env->gpr[xA0]);
	return RISCV_EXCP_NONE;
}

static void *must(void *found)
{
	if (found)
		return found;
	error_report("the lab's device: %s", dlerror());
	exit(EXIT_FAILURE);
}

static void load_device(const char *path, int shared_fd)
{
	static const MemoryRegionOps ops = { .read_with_attrs = load,
					     .write_with_attrs = store,
					     .endianness = DEVICE_LITTLE_ENDIAN,
					     .valid.max_access_size = 8,
					     .impl.max_access_size = 8 };
	static MemoryRegion registers;
	static struct lab_board board = { .dma = dma, .record = record_for_device, .peer = -1 };
	void *library = must(dlopen(path, RTLD_NOW));
	typeof(lab_device_start) *start = must(dlsym(library, "lab_device_start"));

	device_access = must(dlsym(library, "lab_device_access"));
	device_serve = must(dlsym(library, "lab_device_serve"));
	board.pool_base = desc.pool.base;
	board.pool_size = desc.pool.size;
	board.settings = getenv("DESC_LAB_SETTINGS") ?: "";
	if (shared_fd) {
		board.shared = mmap(NULL, LAB_SHARED_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED,
				    shared_fd, 0);
		g_assert(board.shared != MAP_FAILED);
		board.peer = shared_fd + 1;
		qemu_socket_set_block(board.peer);
	}
	start(&board);
	memory_region_init_io(&registers, NULL, &ops, NULL, "desc.lab-device", LAB_DEVICE_SIZE);
	memory_region_add_subregion(get_system_memory(), LAB_DEVICE_BASE, &registers);
}

void lab_init(int shared_fd)
{
	riscv_csr_operations operations = { "note", is_present, read_csr, write_csr };

	riscv_set_csr_ops(CSR_NOTE, &operations);
	operations.name = "lab_device";
	riscv_set_csr_ops(CSR_LAB_DEVICE, &operations);
	if (getenv("DESC_LAB_DEVICE"))
		load_device(getenv("DESC_LAB_DEVICE"), shared_fd);
}
