/* SPDX-License-Identifier: BSD-2-Clause */
/* Generated from trace/src/schema.ts by `npm run generate`. */
#ifndef DESC_EVENTS_H
#define DESC_EVENTS_H

#define TRACE_VERSION 1

#define TRACE_RUN_BIT 63

#define TRACE_NOTICE_ENTRIES 253
#define TRACE_NOTICE_RUNNING 254
#define TRACE_NOTICE_STOPPED 255

struct trace_header {
	uint8_t code;
	uint8_t source;
	uint8_t hart;
	uint8_t words;
	uint32_t spare;
	uint64_t time;
};

enum trace_source_value {
	TRACE_SOURCE_HARDWARE,
	TRACE_SOURCE_MANAGER,
	TRACE_SOURCE_STAND_IN,
};

enum trace_cause_value {
	TRACE_CAUSE_MRET,
	TRACE_CAUSE_SRET,
	TRACE_CAUSE_SYSTEM_CALL,
	TRACE_CAUSE_SBI_CALL,
	TRACE_CAUSE_TIMER,
	TRACE_CAUSE_SOFTWARE_INTERRUPT,
	TRACE_CAUSE_DEVICE_INTERRUPT,
	TRACE_CAUSE_PAGE_FAULT,
	TRACE_CAUSE_ACCESS_FAULT,
	TRACE_CAUSE_ILLEGAL_INSTRUCTION,
	TRACE_CAUSE_BREAKPOINT,
	TRACE_CAUSE_OTHER,
};

enum trace_owner_value {
	TRACE_OWNER_ENCLAVE,
	TRACE_OWNER_LINUX,
};

enum trace_reason_value {
	TRACE_REASON_POOL_CLOSED,
	TRACE_REASON_WRONG_DIRECTION,
	TRACE_REASON_PAGE_WALK,
	TRACE_REASON_NO_REGION,
	TRACE_REASON_REMAPPED,
	TRACE_REASON_PERMISSION,
};

enum trace_by_value {
	TRACE_BY_PROGRAM,
	TRACE_BY_DEVICE,
};

enum trace_enclave_value {
	TRACE_ENCLAVE_CREATED,
	TRACE_ENCLAVE_RUNNING,
	TRACE_ENCLAVE_KILLED,
	TRACE_ENCLAVE_DESTROYED,
};

enum trace_thread_value {
	TRACE_THREAD_CREATED,
	TRACE_THREAD_EXITED,
};

enum trace_region_value {
	TRACE_REGION_MAP,
	TRACE_REGION_BACK,
	TRACE_REGION_PROTECT,
	TRACE_REGION_DISCARD,
	TRACE_REGION_UNMAP,
};

enum trace_handling_value {
	TRACE_HANDLING_FORWARDED,
	TRACE_HANDLING_ANSWERED,
	TRACE_HANDLING_UNSUPPORTED,
};

#define TRACE_CODE_machine 0
struct trace_machine {
	uint64_t version;
	uint64_t harts;
	uint64_t entries;
	uint64_t pool_base;
	uint64_t pool_size;
	uint64_t cycles;
};

#define TRACE_CODE_mode 1
struct trace_mode {
	uint64_t from;
	uint64_t to;
	uint64_t cause;
	uint64_t enclave;
	uint64_t pc;
	uint64_t target;
};

#define TRACE_CODE_registers 2
struct trace_registers {
	uint64_t owner;
	uint64_t enclave;
	uint64_t x[32];
	uint64_t f[32];
	uint64_t fcsr;
};

#define TRACE_CODE_guard 3
struct trace_guard {
	uint64_t pa;
	uint64_t size;
};

#define TRACE_CODE_epmp 4
struct trace_epmp {
	uint64_t index;
	uint64_t kind;
	uint64_t va;
	uint64_t pa;
	uint64_t size;
	uint64_t perms;
};

#define TRACE_CODE_miss 5
struct trace_miss {
	uint64_t mode;
	uint64_t enclave;
	uint64_t address;
	uint64_t pa;
	uint64_t size;
	uint64_t access;
	uint64_t pc;
	uint64_t reason;
};

#define TRACE_CODE_deny 6
struct trace_deny {
	uint64_t mode;
	uint64_t enclave;
	uint64_t address;
	uint64_t pa;
	uint64_t size;
	uint64_t access;
	uint64_t pc;
	uint64_t reason;
};

#define TRACE_CODE_touch 7
struct trace_touch {
	uint64_t mode;
	uint64_t access;
	uint64_t va;
	uint64_t pa;
	uint64_t size;
};

#define TRACE_CODE_bytes 8
struct trace_bytes {
	uint64_t pa;
	uint64_t size;
	uint64_t data[16];
};

#define TRACE_CODE_note 9
struct trace_note {
	uint64_t by;
	uint64_t mode;
	uint64_t enclave;
	uint64_t topic;
	uint64_t values[6];
};

#define TRACE_CODE_enclave 10
struct trace_enclave {
	uint64_t id;
	uint64_t state;
	uint64_t pid;
	uint64_t name[2];
	uint64_t violation[3];
};

#define TRACE_CODE_thread 11
struct trace_thread {
	uint64_t enclave;
	uint64_t thread;
	uint64_t state;
};

#define TRACE_CODE_region 12
struct trace_region {
	uint64_t enclave;
	uint64_t change;
	uint64_t va;
	uint64_t pa;
	uint64_t size;
	uint64_t perms;
};

#define TRACE_CODE_syscall 13
struct trace_syscall {
	uint64_t enclave;
	uint64_t thread;
	uint64_t number;
	uint64_t name[3];
	uint64_t handling;
	uint64_t args[6];
};

#define TRACE_CODE_result 14
struct trace_result {
	uint64_t enclave;
	uint64_t thread;
	uint64_t value;
};

#define TRACE_CODE_share 15
struct trace_share {
	uint64_t enclave;
	uint64_t thread;
	uint64_t window;
	uint64_t syscall[3];
	uint64_t va;
	uint64_t size;
	uint64_t access;
};

#define TRACE_CODE_unshare 16
struct trace_unshare {
	uint64_t enclave;
	uint64_t thread;
	uint64_t window;
};

#define TRACE_CODE_signal 17
struct trace_signal {
	uint64_t enclave;
	uint64_t thread;
	uint64_t number;
	uint64_t handler;
};

#define TRACE_CODE_identity 18
struct trace_identity {
	uint64_t enclave;
	uint64_t identity[4];
};

#endif
