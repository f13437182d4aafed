/* SPDX-License-Identifier: BSD-2-Clause */
/* What the referee may ask of a tenant's service. */
#ifndef SERVICE_H
#define SERVICE_H

#include "messages.h"

#include <sodium/crypto_secretbox.h>

/* One record, encrypted twice: under the Manager's sealing key, and under the factory's key. */
struct record {
	unsigned char nonce[crypto_secretbox_NONCEBYTES];
	unsigned char by_machine[crypto_secretbox_MACBYTES + sizeof(bytes32)];
	unsigned char by_factory[crypto_secretbox_MACBYTES + sizeof(bytes32)];
};

struct errand {
	enum task { SHOW_REPORT, WRITE_RECORD, READ_RECORD } task;
	bytes32 nonce; /* for a record, its key id */
	bytes32 device;
	struct key_reply key;
	struct record record;
};

struct result {
	struct desc_quote report;
	bytes32 key_hash; /* of the factory's key, if the service took it */
	struct record record;
	bool opened_by_machine, opened_by_factory;
};

#endif
