// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: the decisions of the launch enclave and the quote enclave. self.h has the contracts. */
#include "self.h"

bool should_adopt(const struct self *self, const struct list *offered)
{
	if (offered->kind != LIST || !signed_by(offered, self->provider))
		return false;
	/* An old list is still truly signed, and would undo a revocation. */
	return offered->version > self->list.version;
}

static bool is_vetted(const struct self *self, const struct header *header)
{
	if (header->kind != HEADER || !signed_by(header, header->owner))
		return false;
	if (!among(header->owner, &self->list.owners))
		return false;
	return among(header->identity, &self->list.approved);
}

bool make_token(const struct self *self, const struct header *header, struct header *token)
{
	if (!is_vetted(self, header))
		return false;
	token->kind = HEADER;
	copy(token->owner, self->public_key);
	copy(token->identity, header->identity);
	sign(token, self->signing_key);
	return true;
}

bool make_quote(const struct self *self, const struct evidence *evidence, struct cloud_quote *quote)
{
	const struct desc_quote *report = &evidence->report;

	/* Again, as the service may have been launched before it was revoked. */
	if (!is_vetted(self, &evidence->header))
		return false;
	if (!signed_by(report, self->device))
		return false;
	/* Headers are public. Only the report says who is asking. */
	if (!same(report->identity, evidence->header.identity))
		return false;
	quote->kind = QUOTE;
	quote->list_version = self->list.version;
	copy(quote->owner, evidence->header.owner);
	copy(quote->identity, report->identity);
	quote->claim = report->claim;
	sign(quote, self->signing_key);
	return true;
}
