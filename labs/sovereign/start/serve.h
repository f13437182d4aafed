/* SPDX-License-Identifier: BSD-2-Clause */
/* The loop of each of the three enclaves. To read; the kit uses its own copy. */
#ifndef SERVE_H
#define SERVE_H

#include "self.h"

static struct self self;

/* From the sealing key: the same after a restart, and unknown to other code or another machine. */
static bytes32 box_public, box_secret;

static void make_keys(void)
{
	bytes32 sealing_key;
	struct {
		bytes32 box, signing;
	} seeds;

	get_sealing_key(sealing_key);
	crypto_generichash((unsigned char *)&seeds, sizeof(seeds), NULL, 0, sealing_key, 32);
	crypto_box_seed_keypair(box_public, box_secret, seeds.box);
	crypto_sign_seed_keypair(self.public_key, self.signing_key, seeds.signing);
}

#define open_box(content, box)                                                           \
	(!crypto_box_seal_open((unsigned char *)(content), box, sizeof(box), box_public, \
			       box_secret))

/* Linux names the device's key. We believe it only if it signed our own report. */
static bool greet(const bytes32 device, const bytes32 claimed, struct desc_quote *report)
{
	*report = report_on((bytes32){ 0 }, claimed);
	if (!signed_by(report, device))
		return false;
	copy(self.device, device);
	copy(self.identity, report->identity);
	return true;
}

static bool take_list(const struct list *offered)
{
	if (!should_adopt(&self, offered))
		return false;
	self.list = *offered;
	return true;
}

/* Its report claims the key @claimed. @answer has the calls that are this enclave's own. */
static int serve(const bytes32 claimed, bool (*answer)(const struct request *, struct reply *))
{
	struct request request;

	setvbuf(stdout, NULL, _IONBF, 0);
	make_keys();
	send_message(REPLIES, "\n", 1); /* tells the lab that it has started */
	while (read(REQUESTS, &request, sizeof(request)) == sizeof(request)) {
		struct reply reply;

		memset(&reply, 0, sizeof(reply));
		if (request.call == HELLO)
			reply.granted = greet(request.device, claimed, &reply.report);
		else if (request.call == TAKE_LIST)
			reply.granted = take_list(&request.list);
		else
			reply.granted = answer(&request, &reply);
		if (!reply.granted)
			memset(&reply, 0, sizeof(reply));
		send_message(REPLIES, &reply, sizeof(reply));
	}
	return 1;
}

#endif
