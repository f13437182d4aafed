/* SPDX-License-Identifier: BSD-2-Clause */
/* Seeds that the owners deposit, the keys that must follow from them, and the records. */
#ifndef STORAGE_H
#define STORAGE_H

#include "chains.h"

static inline struct deposit deposit_by(const struct party *owner)
{
	struct deposit deposit = { .kind = DEPOSIT };

	copy(deposit.owner, owner->public_key);
	derive(deposit.seed, owner == &shop ? "shop's seed" : "clinic's seed");
	sign(&deposit, owner->signing_key);
	return deposit;
}

static inline struct outcome try_seed(void)
{
	struct deposits offered = { { deposit_by(about("shop") ? &shop : &clinic) } };
	struct header header = header_by(&clinic, clinic_2.report.identity);
	struct request request = { .call = TAKE_SEEDS };
	bool granted;

	_Static_assert(sizeof(header) == sizeof(offered.of[0]), "a header can pose as a deposit");
	if (about("planted")) {
		make_secret(offered.of[0].seed, sizeof(bytes32));
		sign(&offered.of[0], stranger.signing_key);
	} else if (about("header")) {
		memcpy(&offered.of[0], &header, sizeof(header));
	}
	if (crypto_box_seal(request.seeds, (unsigned char *)&offered, sizeof(offered),
			    factory.report.claim.key))
		errx(1, "the factory's report claims no key");
	granted = ask(&factory, request).granted;
	return (struct outcome){ granted, granted };
}

/* An owner can derive its keys at home, and so can tell whether the service got the right one. */
static inline bool is_right_key(const struct evidence *evidence, const bytes32 key_hash)
{
	struct deposit deposit = deposit_by(asker() == &shop_1 ? &shop : &clinic);
	struct derivation from = { 0 };
	bytes32 key, hash;

	copy(from.owner, deposit.owner);
	copy(from.key_id, evidence->report.claim.nonce);
	if (from.key_id[0] & THIS_VERSION_ALONE)
		copy(from.identity, evidence->report.identity);
	crypto_generichash(key, sizeof(key), (unsigned char *)&from, sizeof(from), deposit.seed,
			   32);
	crypto_generichash(hash, sizeof(hash), key, sizeof(key), NULL, 0);
	return same(hash, key_hash);
}

/* The deed's service asks the factory for the key of errand.nonce, and then runs the errand. */
static inline struct outcome with_key(struct errand errand, struct result *result)
{
	struct evidence evidence = evidence_of_deed(errand.nonce);
	struct reply reply =
		ask(&factory, (struct request){ .call = MAKE_KEY, .evidence = evidence });

	copy(errand.device, device);
	errand.key = reply.key;
	*result = send_on(asker(), errand);
	return (struct outcome){ reply.granted, is_right_key(&evidence, result->key_hash) };
}

static inline void bind_to_version(bytes32 key_id, bool alone)
{
	key_id[0] = (key_id[0] & ~THIS_VERSION_ALONE) | (alone ? THIS_VERSION_ALONE : 0);
}

static inline struct outcome try_key(void)
{
	struct errand errand = { .task = READ_RECORD };
	struct result result;

	meddle_with_list(&factory);
	make_secret(errand.nonce, sizeof(errand.nonce));
	bind_to_version(errand.nonce, about("bound"));
	return with_key(errand, &result);
}

static inline struct outcome try_records(void)
{
	struct errand errand = { .task = about("write") ? WRITE_RECORD : READ_RECORD };
	struct outcome all = { true, true };
	unsigned long by_machine = 0, by_factory = 0;

	derive(errand.nonce, "key id");
	for (int i = 0; i < RECORDS; i++) {
		struct result result;
		struct outcome one;

		errand.nonce[1] = i;
		bind_to_version(errand.nonce, i % 2);
		errand.record = disk.records[i];
		one = with_key(errand, &result);
		disk.records[i] = result.record;
		all.granted &= one.granted;
		all.sound &= one.sound && result.opened_by_factory;
		by_machine += result.opened_by_machine;
		by_factory += result.opened_by_factory;
	}
	note("sov-data", by_machine, by_factory, RECORDS);
	say("Of %d records, %lu open with this machine's sealing key, and %lu with the factory's keys.\n",
	    RECORDS, by_machine, by_factory);
	return all;
}

#endif
