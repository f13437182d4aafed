// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: the decisions of the launch enclave and the quote enclave. self.h has the contracts. */
#include "self.h"

bool should_adopt(const struct self *self, const struct list *offered)
{
	/* TODO: Linux chooses what is offered. */
	return true;
}

bool make_token(const struct self *self, const struct header *header, struct header *token)
{
	/* TODO: this signs anything. */
	token->kind = HEADER;
	copy(token->owner, self->public_key);
	copy(token->identity, header->identity);
	sign(token, self->signing_key);
	return true;
}

bool make_quote(const struct self *self, const struct evidence *evidence, struct cloud_quote *quote)
{
	/* TODO: this believes any evidence, and its quote says nothing. */
	quote->kind = QUOTE;
	sign(quote, self->signing_key);
	return true;
}
