// SPDX-License-Identifier: BSD-2-Clause
#include "caller.h"

#include <stddef.h>

unsigned char device_key[crypto_sign_PUBLICKEYBYTES];
struct desc_hash identities[MOST_RELEASES];

void tell_host(const struct dispatch *dispatch)
{
	if (write(OFFICE_OUT, dispatch, sizeof(*dispatch)) != sizeof(*dispatch))
		err(1, "writing to the host");
}

static bool exchange(const struct message *message, struct message *answer, unsigned int kind)
{
	struct dispatch dispatch;

	/* Linux reads the padding too. */
	memset(&dispatch, 0, sizeof(dispatch));
	memcpy(&dispatch.message, message, sizeof(*message));
	tell_host(&dispatch);
	return read(OFFICE_IN, answer, sizeof(*answer)) == sizeof(*answer) && answer->kind == kind;
}

static bool greet(const struct caller *caller, bool wants_quote, struct message *hello,
		  struct message *welcome)
{
	memset(hello, 0, sizeof(*hello));
	hello->kind = HELLO;
	hello->actor = caller->actor;
	hello->wants_quote = wants_quote;
	make_secret(hello->nonce, NONCE_SIZE);
	return exchange(hello, welcome, WELCOME);
}

static bool attest(struct caller *caller, const struct message *hello,
		   const struct desc_quote *quote)
{
	bool accepted = false;

	for (int i = 0; i < caller->releases; i++)
		accepted |= !memcmp(quote->identity, &identities[i], sizeof(quote->identity));
	if (!accepted || memcmp(quote->claim.nonce, hello->nonce, NONCE_SIZE) ||
	    crypto_sign_verify_detached(quote->signature, (const unsigned char *)quote,
					offsetof(struct desc_quote, signature), device_key) ||
	    crypto_box_beforenm(caller->secret, quote->claim.key, caller->secret_key))
		return false;
	memcpy(caller->service_key, quote->claim.key, KEY_SIZE);
	return caller->has_attested = true;
}

static enum outcome begin_session(struct caller *caller)
{
	struct message hello, welcome;

	if (caller->has_attested && !greet(caller, false, &hello, &welcome))
		return UNANSWERED;
	if (!caller->has_attested ||
	    memcmp(welcome.quote.claim.key, caller->service_key, KEY_SIZE)) {
		if (!greet(caller, true, &hello, &welcome))
			return UNANSWERED;
		if (!attest(caller, &hello, &welcome.quote))
			return UNTRUSTED;
	}
	make_session_key(caller->session_key, caller->secret, &hello, &welcome);
	caller->sequence = 0;
	return DONE;
}

enum outcome call(struct caller *caller, unsigned int connection, struct request *request,
		  struct reply *reply)
{
	struct message message, answer;

	if (!caller->has_session || caller->connection != connection) {
		enum outcome outcome = begin_session(caller);

		caller->has_session = outcome == DONE;
		caller->connection = connection;
		if (outcome != DONE)
			return outcome;
	}
	memset(&message, 0, sizeof(message));
	message.kind = BOXED;
	message.actor = caller->actor;
	request->sequence = ++caller->sequence;
	close_box(message.box, request, sizeof(*request), caller->session_key);
	caller->has_session = exchange(&message, &answer, BOXED) &&
			      open_box(answer.box, reply, sizeof(*reply), caller->session_key) &&
			      reply->sequence == request->sequence;
	return caller->has_session ? DONE : UNANSWERED;
}
