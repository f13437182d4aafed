/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The owner and the clients stand for computers far away. One enclave, the office, plays them all.
 * You choose when each runs an errand, and you carry its messages.
 */
#ifndef ERRANDS_H
#define ERRANDS_H

#include "protocol.h"

enum errand {
	OWNER_GRANTS, /* SET_LIST: the edge may sign with the shop's key. In part 1, only once. */
	OWNER_REVOKES, /* SET_LIST: it may not */
	OWNER_APPROVES, /* APPROVE */
	SHOP_GIVES_SHARE, /* GIVE_SHARE, if it consents to this software */
	SHOP_REPLACES_KEY, /* NEW_KEY, which retires the key before */
	SHOP_SIGNS, /* SIGN */
	EDGE_REPLACES_KEY, /* NEW_KEY: a key of its own */
	EDGE_SIGNS, /* SIGN, with the shop's key */
	EDGE_APPROVES, /* APPROVE, with the version of the list that let it sign */

	/* In part 2 alone: the owner lists an impostor as the shop, who makes up a share. */
	OWNER_LISTS_IMPOSTOR,
	IMPOSTOR_GIVES_SHARE,
	IMPOSTOR_SIGNS,
	ERRANDS
};

enum outcome {
	DONE,
	REFUSED, /* by the service */
	UNANSWERED,
	UNTRUSTED, /* the caller does not accept this software */
	STALE, /* the shop saw a revision that was too low */
	WRONG, /* the signature or the new key is no good */
	BREACH, /* someone barred got a signature, or the shop took one by a retired key */
	DECLINED, /* the office will not run this errand */
};

struct order {
	unsigned int errand;
	unsigned int connection; /* when it changes, each caller begins a new session */
};

/* From the office: a message to carry, whose answer it waits for, or else the errand's end. */
struct dispatch {
	bool is_over;
	enum outcome outcome;
	struct message message;
};

#endif
