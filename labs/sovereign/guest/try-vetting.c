// SPDX-License-Identifier: BSD-2-Clause
/* try-vetting SECRET DEVICE MACHINE DEED...: part 1's referee. */
#include "cloud.h"

static struct link launcher, quoter;
static struct party cloud;

static void publish(void)
{
	issue_list();
	offer_list(&launcher, &list);
	offer_list(&quoter, &list);
}

static void deliver_cloud_key(void)
{
	struct request request = { .call = TAKE_CLOUD_KEY };

	cloud = party_named("cloud");
	if (crypto_box_seal(request.cloud_key, cloud.signing_key, sizeof(cloud.signing_key),
			    launcher.report.claim.key))
		errx(1, "the launch enclave's report claims no key");
	ask(&launcher, request);
}

static struct outcome try_launch(void)
{
	struct evidence evidence = evidence_of_deed((bytes32){ 0 });
	struct request request = { .call = LAUNCH, .evidence.header = evidence.header };
	struct header wanted = header_by(&cloud, evidence.header.identity);
	struct reply reply = ask(&launcher, request);

	return (struct outcome){ reply.granted, !memcmp(&reply.token, &wanted, sizeof(wanted)) };
}

static bool is_quote_of(const struct cloud_quote *quote, const struct evidence *evidence)
{
	return quote->kind == QUOTE && quote->list_version == list.version &&
	       same(quote->owner, evidence->header.owner) &&
	       same(quote->identity, evidence->report.identity) &&
	       !memcmp(&quote->claim, &evidence->report.claim, sizeof(quote->claim)) &&
	       signed_by(quote, quoter.report.claim.key);
}

static struct outcome try_quote(void)
{
	struct request request = { .call = MAKE_QUOTE };
	struct reply reply;
	bytes32 nonce;

	meddle_with_list(&quoter);
	make_secret(nonce, sizeof(nonce));
	request.evidence = evidence_of_deed(nonce);
	reply = ask(&quoter, request);
	return (struct outcome){ reply.granted, is_quote_of(&reply.quote, &request.evidence) };
}

static void change_list(void)
{
	if (is("list-clinic")) {
		before_revocation = list;
		revoke_code(&clinic_1);
	} else if (is("list-shop")) {
		revoke_code(&shop_1);
	}
	publish();
}

int main(int argc, char *argv[])
{
	if (argc < 4)
		errx(2, "usage: try-vetting SECRET DEVICE MACHINE DEED...");
	found_cloud(argv + 1);
	launcher = meet_enclave("launch");
	quoter = meet_enclave("quote");
	deliver_cloud_key();
	for (int i = 4; i < argc; i++) {
		deed = argv[i];
		if (in_group("list"))
			change_list();
		else
			try_deed(in_group("launch") ? try_launch : try_quote);
	}
	note("sov-done", 0);
	return 0;
}
