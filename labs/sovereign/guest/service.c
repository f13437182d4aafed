// SPDX-License-Identifier: BSD-2-Clause
/* service NAME OWNER FACTORY: a tenant's enclave. NAME only gives each version its own identity. */
#include "service.h"

static bytes32 owner, factory, box_public, box_secret, sealing_key;
static struct desc_quote last_report;

/* It takes a key only from the true factory of its own machine, and for its own owner. */
static bool take_key(const struct errand *errand, struct grant *grant)
{
	const struct key_reply *reply = &errand->key;
	bytes32 hash;

	crypto_generichash(hash, sizeof(hash), reply->box, sizeof(reply->box), NULL, 0);
	return same(reply->report.identity, factory) && same(reply->report.claim.key, hash) &&
	       same(reply->report.claim.nonce, errand->nonce) &&
	       signed_by(&last_report, errand->device) &&
	       signed_by(&reply->report, errand->device) &&
	       !crypto_box_seal_open((unsigned char *)grant, reply->box, sizeof(reply->box),
				     box_public, box_secret) &&
	       same(grant->owner, owner);
}

static void write_record(struct record *record, const unsigned char *key)
{
	bytes32 text;

	make_secret(text, sizeof(text));
	make_secret(record->nonce, sizeof(record->nonce));
	crypto_secretbox_easy(record->by_machine, text, sizeof(text), record->nonce, sealing_key);
	if (key)
		crypto_secretbox_easy(record->by_factory, text, sizeof(text), record->nonce, key);
}

static bool opens(const struct record *record, const unsigned char *box, const unsigned char *key)
{
	bytes32 text;

	return key && !crypto_secretbox_open_easy(text, box, sizeof(record->by_machine),
						  record->nonce, key);
}

static void use_key(const struct errand *errand, struct result *result)
{
	struct grant grant;
	const unsigned char *key = take_key(errand, &grant) ? grant.key : NULL;
	struct record *record = &result->record;

	*record = errand->record;
	if (key)
		crypto_generichash(result->key_hash, sizeof(bytes32), key, sizeof(bytes32), NULL,
				   0);
	if (errand->task == WRITE_RECORD)
		write_record(record, key);
	result->opened_by_machine = opens(record, record->by_machine, sealing_key);
	result->opened_by_factory = opens(record, record->by_factory, key);
}

int main(int argc, char *argv[])
{
	struct errand errand;

	if (argc != 4)
		errx(2, "usage: service NAME OWNER FACTORY");
	read_hex(owner, sizeof(owner), argv[2]);
	read_hex(factory, sizeof(factory), argv[3]);
	crypto_box_keypair(box_public, box_secret);
	get_sealing_key(sealing_key);
	send_message(REPLIES, "\n", 1);
	while (read(REQUESTS, &errand, sizeof(errand)) == sizeof(errand)) {
		struct result result = { 0 };

		if (errand.task == SHOW_REPORT)
			result.report = last_report = report_on(errand.nonce, box_public);
		else
			use_key(&errand, &result);
		send_message(REPLIES, &result, sizeof(result));
	}
	return 1;
}
