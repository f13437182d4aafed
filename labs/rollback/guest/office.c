// SPDX-License-Identifier: BSD-2-Clause
/*
 * office attack|defence DEVICE_KEY PROGRAM SOFTWARE...: the owner and the clients, in an enclave
 * that has no student's code. Its note of each errand is what the checks believe.
 */
#include "caller.h"

#define MOST_KEYS 64

static struct caller owner = { .actor = OWNER }, shop = { .actor = SHOP }, edge = { .actor = EDGE },
		     impostor = { .actor = SHOP };

static const struct {
	struct caller *caller;
	enum operation operation;
} errands[ERRANDS] = {
	[OWNER_GRANTS] = { &owner, SET_LIST },
	[OWNER_REVOKES] = { &owner, SET_LIST },
	[OWNER_APPROVES] = { &owner, APPROVE },
	[SHOP_GIVES_SHARE] = { &shop, GIVE_SHARE },
	[SHOP_REPLACES_KEY] = { &shop, NEW_KEY },
	[SHOP_SIGNS] = { &shop, SIGN },
	[EDGE_REPLACES_KEY] = { &edge, NEW_KEY },
	[EDGE_SIGNS] = { &edge, SIGN },
	[EDGE_APPROVES] = { &edge, APPROVE },
	[OWNER_LISTS_IMPOSTOR] = { &owner, SET_LIST },
	[IMPOSTOR_GIVES_SHARE] = { &impostor, GIVE_SHARE },
	[IMPOSTOR_SIGNS] = { &impostor, SIGN },
};

/* Only what the service has confirmed counts, so a message that Linux drops changes nothing. */
static unsigned char version[VERSION_SIZE], granting_version[VERSION_SIZE];
static bool edge_is_barred;
static unsigned char shop_keys[MOST_KEYS][KEY_SIZE];
static unsigned long key_count, shop_revision;

static bool student_gives_orders, has_set_a_list;

static void write_request(enum errand errand, struct request *request)
{
	struct access_list *list = &request->list;

	memset(request, 0, sizeof(*request));
	request->operation = errands[errand].operation;
	if (request->operation == SET_LIST) {
		memcpy(list->owner_share, owner.share, KEY_SIZE);
		memcpy(list->public_key[SHOP],
		       (errand == OWNER_LISTS_IMPOSTOR ? &impostor : &shop)->public_key, KEY_SIZE);
		memcpy(list->public_key[EDGE], edge.public_key, KEY_SIZE);
		list->may_sign[SHOP][SHOP] = list->may_sign[EDGE][EDGE] = true;
		list->may_sign[EDGE][SHOP] = errand == OWNER_GRANTS;
		has_set_a_list = true;
	} else if (request->operation == APPROVE) {
		memcpy(request->version, errand == EDGE_APPROVES ? granting_version : version,
		       VERSION_SIZE);
	} else if (request->operation == GIVE_SHARE) {
		memcpy(request->share, errands[errand].caller->share, KEY_SIZE);
	} else if (request->operation == SIGN) {
		request->whose = SHOP;
		make_secret(request->text, sizeof(request->text));
	}
}

/* The shop's keys count from 1. Any other is 0. */
static unsigned long number_of(const unsigned char key[KEY_SIZE])
{
	unsigned long number = key_count;

	while (number && memcmp(key, shop_keys[number - 1], KEY_SIZE))
		number--;
	return number;
}

static unsigned long signer_of(const struct request *request, const struct reply *reply)
{
	unsigned long number = number_of(reply->public_key);

	return number && !crypto_sign_verify_detached(reply->signature, request->text,
						      sizeof(request->text), reply->public_key) ?
		       number :
		       0;
}

/* A change must raise the number. A service that keeps none says 0 for ever, and is believed. */
static unsigned long least_revision(enum errand errand)
{
	if (errand == SHOP_REPLACES_KEY)
		return shop_revision + (shop_revision != 0);
	return errand == SHOP_SIGNS ? shop_revision : 0;
}

static enum outcome outcome_of(enum errand errand, const struct reply *reply, unsigned long signer)
{
	/* A signature is one, whatever status comes with it. */
	if (signer && (errand == IMPOSTOR_SIGNS || (errand == EDGE_SIGNS && edge_is_barred)))
		return BREACH;
	if (!signer && reply->status != OK)
		return REFUSED;
	if (reply->revision < least_revision(errand))
		return STALE;
	if (errand == SHOP_REPLACES_KEY && number_of(reply->public_key))
		return WRONG;
	if (errands[errand].operation != SIGN)
		return DONE;
	if (!signer)
		return WRONG;
	return errand == SHOP_SIGNS && signer < key_count ? BREACH : DONE;
}

static void remember(enum errand errand, const struct reply *reply)
{
	if (errands[errand].operation == SET_LIST) {
		memcpy(version, reply->version, VERSION_SIZE);
		edge_is_barred = errand != OWNER_GRANTS;
	}
	if (errand == OWNER_GRANTS)
		memcpy(granting_version, reply->version, VERSION_SIZE);
	if (errand == SHOP_REPLACES_KEY)
		memcpy(shop_keys[key_count++], reply->public_key, KEY_SIZE);
	if (errand == SHOP_REPLACES_KEY || errand == SHOP_SIGNS)
		shop_revision = reply->revision;
}

static bool declines(unsigned int errand)
{
	if (errand >= ERRANDS || (errand == SHOP_REPLACES_KEY && key_count == MOST_KEYS))
		return true;
	return student_gives_orders &&
	       (errand >= OWNER_LISTS_IMPOSTOR || (errand == OWNER_GRANTS && has_set_a_list));
}

static enum outcome run(struct order order)
{
	const enum errand errand = order.errand;
	struct request request;
	struct reply reply = { 0 };
	enum outcome outcome = DECLINED;
	unsigned long signer = 0;

	if (!declines(errand)) {
		write_request(errand, &request);
		outcome = call(errands[errand].caller, order.connection, &request, &reply);
	}
	if (outcome == DONE) {
		signer = request.operation == SIGN ? signer_of(&request, &reply) : 0;
		outcome = outcome_of(errand, &reply, signer);
	}
	note("rb-ask", errand, outcome, reply.status, reply.revision, least_revision(errand),
	     signer);
	if (outcome == DONE)
		remember(errand, &reply);
	return outcome;
}

static void introduce(struct caller *caller, int releases)
{
	crypto_box_keypair(caller->public_key, caller->secret_key);
	make_secret(caller->share, KEY_SIZE);
	caller->releases = releases;
}

int main(int argc, char *argv[])
{
	static struct dispatch end = { .is_over = true };
	const int releases = argc - 4;
	struct order order;

	if (releases < 1 || releases > MOST_RELEASES || !read_key(device_key, argv[2]))
		errx(1, "wrong arguments");
	student_gives_orders = !strcmp(argv[1], "attack");
	introduce(&owner, releases);
	introduce(&edge, releases);
	introduce(&impostor, releases);
	/* The shop never consents to the third. */
	introduce(&shop, releases == MOST_RELEASES ? releases - 1 : releases);
	publish(argv[3], owner.public_key, argv + 4, releases, identities);
	dprintf(OFFICE_OUT, "\n");

	while (read(OFFICE_IN, &order, sizeof(order)) == sizeof(order)) {
		end.outcome = run(order);
		tell_host(&end);
	}
	return 0;
}
