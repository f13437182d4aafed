// SPDX-License-Identifier: BSD-2-Clause
/*
 * factory PROVIDER VENDOR QUOTE_ENCLAVE: the key factory, linked with your factory.c. To read; the
 * kit uses its own copy.
 */
#include "serve.h"

static struct deposits kept;

/* That owner's place, or else a free one. */
static struct deposit *place_of(const bytes32 owner)
{
	for (int i = 0; i < MOST_OWNERS; i++)
		if (!kept.of[i].kind || same(kept.of[i].owner, owner))
			return &kept.of[i];
	return NULL;
}

const unsigned char *seed_of(const bytes32 owner)
{
	const struct deposit *deposit = place_of(owner);

	return deposit && deposit->kind ? deposit->seed : NULL;
}

/* From an owner, or from another factory. Returns whether it kept any. */
static bool take_seeds(const struct request *request)
{
	struct deposits offered;
	bool took = false;

	if (!open_box(&offered, request->seeds))
		return false;
	for (int i = 0; i < MOST_OWNERS; i++) {
		const struct deposit *deposit = &offered.of[i];
		struct deposit *place = place_of(deposit->owner);

		if (deposit->kind && place && should_keep(deposit)) {
			*place = *deposit;
			took = true;
		}
	}
	return took;
}

static bool give_key(const struct evidence *evidence, struct key_reply *reply)
{
	const struct desc_claim *claim = &evidence->report.claim;
	struct grant grant = { 0 };
	bytes32 hash;

	copy(grant.owner, evidence->header.owner);
	if (!make_key(&self, evidence, grant.key) ||
	    crypto_box_seal(reply->box, (unsigned char *)&grant, sizeof(grant), claim->key))
		return false;
	crypto_generichash(hash, sizeof(hash), reply->box, sizeof(reply->box), NULL, 0);
	reply->report = report_on(claim->nonce, hash);
	return true;
}

static bool back_up(const struct chain *chain, struct reply *reply)
{
	return should_back_up(&self, chain) &&
	       !crypto_box_seal(reply->seeds, (unsigned char *)&kept, sizeof(kept),
				chain->quote.claim.key);
}

static bool answer(const struct request *request, struct reply *reply)
{
	switch (request->call) {
	case TAKE_SEEDS:
		return take_seeds(request);
	case MAKE_KEY:
		return give_key(&request->evidence, &reply->key);
	case BACK_UP:
		return back_up(&request->chain, reply);
	default:
		return false;
	}
}

int main(int argc, char *argv[])
{
	if (argc != 4)
		errx(2, "usage: factory PROVIDER VENDOR QUOTE_ENCLAVE");
	read_hex(self.provider, sizeof(bytes32), argv[1]);
	read_hex(self.vendor, sizeof(bytes32), argv[2]);
	read_hex(self.quote_enclave, sizeof(bytes32), argv[3]);
	return serve(box_public, answer);
}
