// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: the decisions of the key factory. self.h has the contracts. */
#include "self.h"

bool should_adopt(const struct self *self, const struct list *offered)
{
	return offered->kind == LIST && signed_by(offered, self->provider) &&
	       offered->version > self->list.version;
}

static bool is_vetted(const struct self *self, const struct evidence *evidence)
{
	const struct header *header = &evidence->header;

	return header->kind == HEADER && signed_by(header, header->owner) &&
	       among(header->owner, &self->list.owners) &&
	       among(header->identity, &self->list.approved) &&
	       signed_by(&evidence->report, self->device) &&
	       same(evidence->report.identity, header->identity);
}

bool make_key(const struct self *self, const struct evidence *evidence, bytes32 key)
{
	const unsigned char *seed = seed_of(evidence->header.owner);
	struct derivation from = { 0 };

	if (!seed || !is_vetted(self, evidence))
		return false;
	copy(from.owner, evidence->header.owner);
	copy(from.key_id, evidence->report.claim.nonce);
	if (from.key_id[0] & THIS_VERSION_ALONE)
		copy(from.identity, evidence->report.identity);
	return !crypto_generichash(key, 32, (unsigned char *)&from, sizeof(from), seed, 32);
}

static bool is_signed(const struct self *self, const struct chain *chain)
{
	return chain->certificate.kind == CERTIFICATE &&
	       signed_by(&chain->certificate, self->provider) &&
	       chain->transcript.kind == TRANSCRIPT &&
	       signed_by(&chain->transcript, self->vendor) && chain->quote.kind == QUOTE &&
	       signed_by(&chain->quote, chain->transcript.attestation_key);
}

/* Three true statements prove nothing unless they speak of one key, and of the right code. */
static bool is_linked(const struct self *self, const struct chain *chain)
{
	return same(chain->certificate.attestation_key, chain->transcript.attestation_key) &&
	       same(chain->transcript.identity, self->quote_enclave) &&
	       same(chain->quote.identity, self->identity);
}

static bool is_current(const struct list *list, const struct chain *chain)
{
	return chain->quote.list_version >= list->version &&
	       chain->transcript.day >= list->last_patch &&
	       !among(chain->certificate.attestation_key, &list->retired);
}

bool should_back_up(const struct self *self, const struct chain *chain)
{
	/* With no list yet, any chain would seem current. */
	if (!self->list.version)
		return false;
	return is_signed(self, chain) && is_linked(self, chain) && is_current(&self->list, chain);
}

bool should_keep(const struct deposit *deposit)
{
	/* A header has the same layout and the same signer, and all the world knows its "seed". */
	return deposit->kind == DEPOSIT && signed_by(deposit, deposit->owner);
}
