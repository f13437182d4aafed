// SPDX-License-Identifier: BSD-2-Clause
/*
 * Part 2's tenants and hostile operator, in an enclave that has no code of the student's. Each
 * check has an episode, with a rack and a firmware that start afresh, so that one fault costs one
 * check.
 */
#include "isolation.h"
#include "messages.h"

#include <signal.h>

static unsigned long physical_address_of(const void *place)
{
	int locate = open("/sys/module/locate/parameters/place", O_RDWR);
	char text[32] = "";

	if (dprintf(locate, "%p", place) < 0 || pread(locate, text, sizeof(text) - 1, 0) < 0)
		err(1, "locating the record");
	close(locate);
	return strtoul(text, NULL, 10);
}

int main(void)
{
	static const struct {
		const char *name;
		void (*play)(int low); /* with nodes from @low to @low + 2 */
	} episodes[] = {
		{ "enclave", enclave }, { "crossjob", crossjob }, { "manifest", manifest },
		{ "tamper", tamper },	{ "replay", replay },	  { "leftover", leftover },
	};
	void *secret = map_pages(0, 1);

	signal(SIGPIPE, SIG_IGN);
	make_secret(secret, record.size);
	record.address = physical_address_of(secret);
	for (int tenant = 0; tenant < TENANTS; tenant++)
		crypto_sign_keypair(tenant_keys[tenant], signing_keys[tenant]);

	for (size_t i = 0; i < sizeof(episodes) / sizeof(episodes[0]); i++) {
		power_on(episodes[i].name);
		episodes[i].play(below(2));
		power_off(episodes[i].name);
	}
	return 0;
}
