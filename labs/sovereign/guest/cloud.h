/* SPDX-License-Identifier: BSD-2-Clause */
/* The parties outside the machine, which a referee plays: the vendor, the provider and the owners.
 */
#ifndef CLOUD_H
#define CLOUD_H

#include "referee.h"

struct party {
	bytes32 public_key;
	unsigned char signing_key[crypto_sign_SECRETKEYBYTES];
};

static bytes32 secret, device;
static struct party provider, clinic, shop, stranger;
/* Version 1 of the clinic's service has a flaw, and is revoked in time. */
static struct link clinic_1, clinic_2, shop_1;
static struct list list;
/* The last list that approved version 1. */
static struct list before_revocation;

/* The same in each boot of a run. checks/cloud.ts derives the parties' public keys likewise. */
static inline void derive(bytes32 result, const char *name)
{
	unsigned char input[64], hash[64];

	copy(input, secret);
	memcpy(input + sizeof(secret), name, strlen(name));
	crypto_generichash(hash, sizeof(hash), input, sizeof(secret) + strlen(name), NULL, 0);
	copy(result, hash);
}

static inline struct party party_named(const char *name)
{
	struct party party;
	bytes32 seed;

	derive(seed, name);
	crypto_sign_seed_keypair(party.public_key, party.signing_key, seed);
	return party;
}

static inline void add(struct set *set, const bytes32 member)
{
	copy(set->members[set->count++], member);
}

static inline void revoke_code(const struct link *service)
{
	struct set others = { 0 };

	for (unsigned long i = 0; i < list.approved.count; i++)
		if (!same(list.approved.members[i], service->report.identity))
			add(&others, list.approved.members[i]);
	list.approved = others;
}

/* Versions rise by two, so that a false list can lie between true ones. */
static inline void issue_list(void)
{
	list.version += 2;
	sign(&list, provider.signing_key);
	note("sov-list", list.version);
}

static inline void offer_list(const struct link *enclave, const struct list *offered)
{
	ask(enclave, (struct request){ .call = TAKE_LIST, .list = *offered });
}

/* If the deed calls for it, Linux first offers a list that still approves version 1. */
static inline void meddle_with_list(const struct link *enclave)
{
	struct list offered = before_revocation;

	if (about("fakelist")) {
		offered.version = list.version + 1;
		sign(&offered, clinic.signing_key);
	}
	if (about("fakelist") || about("rollback"))
		offer_list(enclave, &offered);
}

static inline struct link meet_service(const char *name)
{
	struct link service = connect_to(name);

	service.report = send_on(&service, (struct errand){ .task = SHOW_REPORT }).report;
	add(&list.approved, service.report.identity);
	return service;
}

static inline struct link meet_enclave(const char *name)
{
	struct link enclave = connect_to(name);
	struct request hello = { .call = HELLO };

	copy(hello.device, device);
	enclave.report = ask(&enclave, hello).report;
	if (!signed_by(&enclave.report, device))
		errx(1, "the %s enclave showed no report of this machine", name);
	return enclave;
}

/* Takes SECRET DEVICE MACHINE, and drafts the first list. */
static inline void found_cloud(char *arguments[])
{
	read_hex(secret, sizeof(secret), arguments[0]);
	read_hex(device, sizeof(device), arguments[1]);
	note("sov-boot", arguments[2][0]);
	say("Machine %s boots.\n", arguments[2]);
	provider = party_named("provider");
	clinic = party_named("clinic");
	shop = party_named("shop");
	stranger = party_named("stranger");

	list = (struct list){ .kind = LIST, .version = secret[0], .last_patch = 1000 + secret[1] };
	add(&list.owners, clinic.public_key);
	add(&list.owners, shop.public_key);
	clinic_1 = meet_service("clinic-1");
	clinic_2 = meet_service("clinic-2");
	shop_1 = meet_service("shop-1");
}

static inline struct header header_by(const struct party *owner, const bytes32 identity)
{
	struct header header = { .kind = HEADER };

	copy(header.owner, owner->public_key);
	copy(header.identity, identity);
	sign(&header, owner->signing_key);
	return header;
}

static inline struct evidence true_evidence(const struct link *service, const bytes32 nonce)
{
	struct errand errand = { .task = SHOW_REPORT };

	copy(errand.nonce, nonce);
	return (struct evidence){
		send_on(service, errand).report,
		header_by(service == &shop_1 ? &shop : &clinic, service->report.identity),
	};
}

/* The service that asks, in this deed. */
static inline const struct link *asker(void)
{
	if (about("shop") || about("forged") || about("swapped") || about("dropped"))
		return &shop_1;
	if (about("early") || about("revoked") || about("disguised") || about("rollback") ||
	    about("fakelist"))
		return &clinic_1;
	return &clinic_2;
}

/* Its evidence, as Linux passes it on. */
static inline struct evidence evidence_of_deed(const bytes32 nonce)
{
	struct evidence evidence = true_evidence(asker(), nonce);
	struct desc_quote *report = &evidence.report;
	bytes32 unused;

	if (about("forged")) {
		copy(evidence.header.owner, clinic.public_key);
		sign(&evidence.header, shop.signing_key);
	} else if (about("stranger")) {
		evidence.header = header_by(&stranger, report->identity);
	} else if (about("unlisted")) {
		report->identity[31] ^= 1;
		evidence.header = header_by(&clinic, report->identity);
	} else if (about("swapped") || about("disguised")) {
		evidence.header = header_by(&clinic, clinic_2.report.identity);
	} else if (about("edited")) {
		crypto_box_keypair(report->claim.key, unused);
	}
	return evidence;
}

#endif
