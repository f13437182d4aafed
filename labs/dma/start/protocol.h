/* SPDX-License-Identifier: BSD-2-Clause */
/* What tenants and the controller send each other. The operator carries it all. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include "victim.h"

#include "rack.h"

#include <sodium/crypto_box.h>
#include <sodium/crypto_secretbox.h>
#include <sodium/crypto_sign.h>
#include <stddef.h>

/* Tenant 0 numbers its jobs from 100 to 199, tenant 1 from 200, and so on. None is used twice. */
#define TENANTS 3
#define FIRST_JOB(tenant) (100 * ((tenant) + 1UL))
#define JOB_LIMIT FIRST_JOB(TENANTS)
#define TENANT_OF(job) ((job) / 100 - 1)

struct manifest {
	unsigned long job;
	unsigned long nodes; /* bit n for node n */
	struct step program[NODES][STEPS];
	/* The job's key, in a sealed box for the controller. */
	unsigned char sealed_key[crypto_box_SEALBYTES + crypto_secretbox_KEYBYTES];
	/* Of all the above, by the tenant whose job it is. */
	unsigned char signature[crypto_sign_BYTES];
};

enum kind { INPUT = 1, RESULT, RELEASE };

/* A tenant counts a job's inputs and then its release, from 0. A result has its input's count. */
struct label {
	unsigned long job, kind, count;
};

/* A block in a secret box, under the job's key. The label is in the clear, and is the nonce. */
struct parcel {
	union {
		struct label label;
		unsigned char nonce[crypto_secretbox_NONCEBYTES];
	};
	unsigned char box[crypto_secretbox_MACBYTES + sizeof(struct block)];
};

/* The operator chooses the call. */
struct request {
	enum call { CALL_ADMIT, CALL_PROCESS, CALL_RELEASE } call;
	struct manifest manifest;
	struct parcel parcel;
};

struct reply {
	unsigned long accepted;
	struct parcel result;
};

#endif
