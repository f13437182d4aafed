/* SPDX-License-Identifier: BSD-2-Clause */
/* The two models, and the requests by which a program reaches them in the lab's device. */
#ifndef MODELS_H
#define MODELS_H

/* A program's pages are numbered from 0, and it has at most this many. */
#define MAX_PAGES 128

/* The enclave page cache. Its clock counts the program's accesses. */
#define FRAMES 32
#define SCAN_PERIOD 256

/* Thread n runs on node n. A remote access waits longer, and each keeps a controller busy. */
#define NODES 4
#define LOCAL_WAIT 4
#define REMOTE_WAIT 10
#define SERVICE 6

enum request {
	/* For the recorder alone. */
	RECORD_PROGRAM, /* (is it a rehearsal?) */
	RECORD_ACCESSES, /* (thread, count, then up to RECORD_BATCH pages, a byte each) */

	/* Answers a fault, and runs on: (frame) gives (enum epc_stop, now, accessed bits, page). */
	EPC_RUN,

	VM_CREATE, /* gives (pages), or 0 when no program is left */
	VM_REHEARSAL, /* (page) gives each thread's accesses to it */
	VM_PIN, /* (page, node) */
	VM_LAUNCH,
};

#define RECORD_BATCH 32

enum epc_stop { EPC_DONE, EPC_NEW_PROGRAM, EPC_SCAN, EPC_FAULT };

#endif
