/* SPDX-License-Identifier: BSD-2-Clause */
/* Chains of trust: those of this machine's real enclaves, and those of machines that are modelled.
 */
#ifndef CHAINS_H
#define CHAINS_H

#include "cloud.h"
#include "disk.h"

#define DAYS_SINCE_PATCH 30

static struct party vendor, retired;
static struct link quoter, factory;

/* What the provider and the vendor each sign once, when a machine is set up. */
static inline struct chain set_up(const bytes32 attestation_key, const bytes32 identity,
				  unsigned long day)
{
	struct chain chain = { .certificate.kind = CERTIFICATE,
			       .transcript = { .kind = TRANSCRIPT, .day = day } };

	copy(chain.certificate.attestation_key, attestation_key);
	sign(&chain.certificate, provider.signing_key);
	copy(chain.transcript.identity, identity);
	copy(chain.transcript.attestation_key, attestation_key);
	sign(&chain.transcript, vendor.signing_key);
	return chain;
}

/* meet_enclave() has checked the Manager's signature on the quote enclave's report. */
static inline struct chain real_chain(struct evidence evidence)
{
	struct chain chain = set_up(quoter.report.claim.key, quoter.report.identity,
				    list.last_patch + DAYS_SINCE_PATCH);
	struct reply reply =
		ask(&quoter, (struct request){ .call = MAKE_QUOTE, .evidence = evidence });

	if (!reply.granted)
		errx(1, "the quote enclave would not quote an enclave of its own machine");
	chain.quote = reply.quote;
	return chain;
}

static inline struct chain factory_chain(void)
{
	return real_chain(
		(struct evidence){ factory.report, header_by(&provider, factory.report.identity) });
}

/* A further machine's, whose factory claims @key. A hostile deed spoils exactly one thing. */
static inline struct chain modelled_chain(const bytes32 key)
{
	unsigned long day = list.last_patch + (about("edge")	  ? 0 :
					       about("unpatched") ? -1 :
								    DAYS_SINCE_PATCH);
	struct party machine = retired;
	struct chain chain;
	bytes32 quote_enclave;

	if (!about("retired"))
		crypto_sign_keypair(machine.public_key, machine.signing_key);
	copy(quote_enclave, quoter.report.identity);
	quote_enclave[31] ^= about("leaky");
	chain = set_up(machine.public_key, quote_enclave, day);

	chain.quote = disk.factory.quote;
	chain.quote.identity[31] ^= about("lookalike");
	copy(chain.quote.claim.key, key);
	sign(&chain.quote, machine.signing_key);

	if (about("cuckoo"))
		sign(&chain.certificate, stranger.signing_key);
	if (about("homemade"))
		sign(&chain.transcript, provider.signing_key);
	if (about("borrowed"))
		chain.certificate = disk.factory.certificate;
	if (about("outside"))
		chain.transcript = disk.factory.transcript;
	return chain;
}

/* @key is one whose secret half the referee has. */
static inline struct chain chain_of_deed(const bytes32 key)
{
	struct chain chain = disk.factory;

	if (about("stale") || about("rollback"))
		return disk.stale;
	if (about("service"))
		return disk.service;
	if (about("edited"))
		copy(chain.quote.claim.key, key);
	return about("edited") || about("second") ? chain : modelled_chain(key);
}

#endif
