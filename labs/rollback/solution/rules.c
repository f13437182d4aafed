// SPDX-License-Identifier: BSD-2-Clause
#include "service.h"

/* In memory alone, so that each start must earn it again. */
static bool approved;

void make_nonce(unsigned char nonce[NONCE_SIZE])
{
	make_secret(nonce, NONCE_SIZE);
}

bool accept_sequence(struct session *session, unsigned long sequence)
{
	if (sequence != session->last_sequence + 1)
		return false;
	session->last_sequence = sequence;
	return true;
}

void make_file_key(unsigned char key[KEY_SIZE], const struct secrets *secrets)
{
	mix(key, secrets->owner_share, secrets->shop_share);
}

static enum status new_key(enum actor client, struct reply *reply)
{
	struct keys keys;

	if (!load_keys(&keys))
		return NO_KEY;
	crypto_sign_keypair(reply->public_key, keys.secret_key[client]);
	keys.exists[client] = true;
	reply->revision = ++keys.revision[client];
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
	reply->revision = keys.revision[client];
	crypto_sign_ed25519_sk_to_pk(reply->public_key, keys.secret_key[whose]);
	crypto_sign_detached(reply->signature, NULL, request->text, sizeof(request->text),
			     keys.secret_key[whose]);
	return OK;
}

static enum status serve_owner(const struct request *request, struct reply *reply)
{
	switch (request->operation) {
	case SET_LIST:
		replace_list(&request->list);
		memcpy(reply->version, list_version, VERSION_SIZE);
		approved = true;
		return OK;
	case APPROVE:
		approved = !memcmp(request->version, list_version, VERSION_SIZE);
		return approved ? OK : WRONG_VERSION;
	default:
		return FORBIDDEN;
	}
}

enum status serve(enum actor actor, const struct request *request, struct reply *reply)
{
	if (actor == OWNER)
		return serve_owner(request, reply);
	if (!approved)
		return NOT_APPROVED;
	switch (request->operation) {
	case GIVE_SHARE:
		if (actor != SHOP)
			return FORBIDDEN;
		keep_share(request->share);
		return OK;
	case NEW_KEY:
		return new_key(actor, reply);
	case SIGN:
		return sign(actor, request, reply);
	default:
		return FORBIDDEN;
	}
}
