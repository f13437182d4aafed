// SPDX-License-Identifier: BSD-2-Clause
/*
 * The rules of part 1's services, which are the software "1", "2" and "3". The first waits for no
 * approval, the second has one nonce for all sessions, and all count changes with one number.
 */
#include "service.h"

static bool approved;

static bool is(const char *name)
{
	return !strcmp(software, name);
}

void make_nonce(unsigned char nonce[NONCE_SIZE])
{
	if (!is("2"))
		make_secret(nonce, NONCE_SIZE);
}

bool accept_sequence(struct session *session, unsigned long sequence)
{
	return sequence > session->last_sequence && (session->last_sequence = sequence);
}

void make_file_key(unsigned char key[KEY_SIZE], const struct secrets *secrets)
{
	memcpy(key, secrets->owner_share, KEY_SIZE);
}

static enum status use_keys(enum actor client, const struct request *request, struct reply *reply)
{
	const unsigned int whose = request->whose;
	struct keys keys;

	if (!load_keys(&keys))
		return NO_KEY;
	if (request->operation == NEW_KEY) {
		crypto_sign_keypair(reply->public_key, keys.secret_key[client]);
		keys.exists[client] = true;
		keys.revision[0]++;
		save_keys(&keys);
	} else if (whose >= ACTORS || !list.may_sign[client][whose]) {
		return FORBIDDEN;
	} else if (!keys.exists[whose]) {
		return NO_KEY;
	} else {
		crypto_sign_ed25519_sk_to_pk(reply->public_key, keys.secret_key[whose]);
		crypto_sign_detached(reply->signature, NULL, request->text, sizeof(request->text),
				     keys.secret_key[whose]);
	}
	reply->revision = keys.revision[0];
	return OK;
}

enum status serve(enum actor actor, const struct request *request, struct reply *reply)
{
	const enum operation operation = request->operation;

	if ((actor == OWNER) != (operation == SET_LIST || operation == APPROVE))
		return FORBIDDEN;
	if (actor == OWNER) {
		if (operation == SET_LIST)
			replace_list(&request->list);
		else if (memcmp(request->version, list_version, VERSION_SIZE))
			return WRONG_VERSION;
		memcpy(reply->version, list_version, VERSION_SIZE);
		approved = true;
		return OK;
	}
	if (!approved && !is("1"))
		return NOT_APPROVED;
	if (operation != GIVE_SHARE)
		return use_keys(actor, request, reply);
	if (actor != SHOP)
		return FORBIDDEN;
	keep_share(request->share);
	return OK;
}
