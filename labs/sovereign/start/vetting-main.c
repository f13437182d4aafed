// SPDX-License-Identifier: BSD-2-Clause
/*
 * vetting launch|quote PROVIDER: the launch enclave or the quote enclave, linked with your
 * vetting.c. The argument gives each its own identity. To read; the kit uses its own copy.
 */
#include "serve.h"

static bool as_launch_enclave(const struct request *request, struct reply *reply)
{
	if (request->call == TAKE_CLOUD_KEY && open_box(self.signing_key, request->cloud_key))
		return !crypto_sign_ed25519_sk_to_pk(self.public_key, self.signing_key);
	return request->call == LAUNCH &&
	       make_token(&self, &request->evidence.header, &reply->token);
}

static bool as_quote_enclave(const struct request *request, struct reply *reply)
{
	return request->call == MAKE_QUOTE && make_quote(&self, &request->evidence, &reply->quote);
}

int main(int argc, char *argv[])
{
	if (argc != 3)
		errx(2, "usage: vetting launch|quote PROVIDER");
	read_hex(self.provider, sizeof(bytes32), argv[2]);
	if (!strcmp(argv[1], "launch"))
		return serve(box_public, as_launch_enclave);
	return serve(self.public_key, as_quote_enclave);
}
