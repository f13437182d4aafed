/* SPDX-License-Identifier: BSD-2-Clause */
/* The D-MPU as its hardware defines it. fabric.h has the functions that use it. */
#ifndef DMPU_H
#define DMPU_H

/* The memory that the nodes share. Its addresses run from 0, and are the same on each node. */
#define FABRIC_SIZE 0x80000UL
#define NODES 2
#define SLOTS 8

#define NO_OWNER 0xff
#define ALL_NODES ((1 << NODES) - 1)

/* A job is a group of enclaves, one on each node. Jobs count from 1, and these are special. */
#define LINUX 0 /* all that is no enclave */
#define INSPECTOR 0xfffe
#define ANY_JOB 0xffff

enum permission { READ = 1, WRITE = 2, EXECUTE = 4 };

/* It protects one object. */
struct entry {
	unsigned long base, size; /* in bytes; a free slot has a size of 0 */
	unsigned char owner; /* the node that may change this entry, or NO_OWNER */
	unsigned char nodes; /* the node map: bit N lets node N in */
	unsigned char permissions; /* for all the nodes of the map alike */
	unsigned short job; /* who on those nodes is let in, or ANY_JOB */
};

enum verdict {
	ALLOWED,
	/* Of an access. */
	NO_ENTRY,
	WRONG_NODE,
	WRONG_JOB,
	NO_PERMISSION,
	/* Of a write to the table. */
	NO_SLOT,
	NOT_INSPECTOR,
	NOT_OWNER,
};

enum request_kind { CREATE, SHARE, UNSHARE, PROTECT, FREE };

/* What a job, or Linux, asks of its own node's inspector. */
struct request {
	unsigned long job; /* who asks: the hardware fills this in */
	unsigned long kind;
	unsigned long base;
	unsigned long size; /* for CREATE */
	union {
		unsigned long permissions; /* for CREATE and PROTECT */
		unsigned long node; /* for SHARE and UNSHARE */
	};
};

/* The rest is how fabric.h and the device talk. */
enum fabric_call {
	CALL_NODE,
	CALL_PASS_TURN,
	CALL_ACCESS,
	CALL_ZERO,
	CALL_READ_ENTRY,
	CALL_WRITE_ENTRY,
	CALL_POST,
	CALL_TAKE,
	CALL_ANSWER,
	CALL_COLLECT,
};

static inline unsigned long rule_of(struct entry entry)
{
	return entry.owner | entry.nodes << 8 | entry.permissions << 16 |
	       (unsigned long)entry.job << 24;
}

static inline struct entry entry_from(unsigned long base, unsigned long size, unsigned long rule)
{
	return (struct entry){ base, size, rule, rule >> 8, rule >> 16, rule >> 24 };
}

#endif
