// SPDX-License-Identifier: BSD-2-Clause
/* Part 2. This service works, as long as Linux is honest. service.h describes each function. */
#include "service.h"

void make_nonce(unsigned char nonce[NONCE_SIZE])
{
	/* TODO: the caller's nonce already makes each session's key new. Is that enough? */
	memset(nonce, 0, NONCE_SIZE);
}

bool accept_sequence(struct session *session, unsigned long sequence)
{
	/* TODO: each request is good once. */
	return true;
}

void make_file_key(unsigned char key[KEY_SIZE], const struct secrets *secrets)
{
	/* TODO: any software of the owner's can make this key, even one that the shop refuses. */
	memcpy(key, secrets->owner_share, KEY_SIZE);
}

static enum status new_key(enum actor client, struct reply *reply)
{
	struct keys keys;

	if (!load_keys(&keys))
		return NO_KEY;
	crypto_sign_keypair(reply->public_key, keys.secret_key[client]);
	keys.exists[client] = true;
	save_keys(&keys);
	return OK;
}

static enum status sign(enum actor client, const struct request *request, struct reply *reply)
{
	const unsigned int whose = request->whose;
	struct keys keys;

	if (whose >= ACTORS || !list.may_sign[client][whose])
		return FORBIDDEN;
	if (!load_keys(&keys) || !keys.exists[whose])
		return NO_KEY;
	crypto_sign_ed25519_sk_to_pk(reply->public_key, keys.secret_key[whose]);
	crypto_sign_detached(reply->signature, NULL, request->text, sizeof(request->text),
			     keys.secret_key[whose]);
	return OK;
}

/* TODO: the owner's approval, and revision numbers. */
enum status serve(enum actor actor, const struct request *request, struct reply *reply)
{
	switch (request->operation) {
	case SET_LIST:
		if (actor != OWNER)
			return FORBIDDEN;
		replace_list(&request->list);
		return OK;
	case APPROVE:
		return OK;
	case GIVE_SHARE:
		if (actor != SHOP)
			return FORBIDDEN;
		keep_share(request->share);
		return OK;
	case NEW_KEY:
		return new_key(actor, reply);
	case SIGN:
		return sign(actor, request, reply);
	}
	return FORBIDDEN;
}
