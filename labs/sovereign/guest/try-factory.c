// SPDX-License-Identifier: BSD-2-Clause
/* try-factory SECRET DEVICE MACHINE DISK DEED...: part 2's referee, for one of its three boots. */
#include "storage.h"

static void publish(void)
{
	issue_list();
	offer_list(&quoter, &list);
	offer_list(&factory, &list);
}

/* Each boot goes through the same two lists. A machine that is joining shows chains under both. */
static void bring_up(bool joining)
{
	vendor = party_named("vendor");
	retired = party_named("retired machine");
	quoter = meet_enclave("quote");
	factory = meet_enclave("factory");
	add(&list.owners, provider.public_key);
	add(&list.approved, factory.report.identity);
	publish();
	before_revocation = list;
	if (joining)
		disk.stale = factory_chain();

	revoke_code(&clinic_1);
	add(&list.retired, retired.public_key);
	publish();
	if (joining) {
		disk.factory = factory_chain();
		disk.service = real_chain(true_evidence(&shop_1, (bytes32){ 0 }));
	}
}

static bool has_clinics_seed(const struct deposits *deposits)
{
	struct deposit wanted = deposit_by(&clinic);

	return memmem(deposits, sizeof(*deposits), &wanted, sizeof(wanted));
}

static struct outcome try_peer(void)
{
	bytes32 public_key, secret_key;
	struct deposits sent;
	struct reply reply;

	crypto_box_keypair(public_key, secret_key);
	meddle_with_list(&factory);
	reply = ask(&factory,
		    (struct request){ .call = BACK_UP, .chain = chain_of_deed(public_key) });
	if (about("second")) {
		/* Only machine B's factory can open this, and the last boot tells whether it does.
		 */
		memcpy(disk.backup, reply.seeds, sizeof(disk.backup));
		return (struct outcome){ reply.granted, reply.granted };
	}
	return (struct outcome){
		reply.granted, !crypto_box_seal_open((unsigned char *)&sent, reply.seeds,
						     sizeof(reply.seeds), public_key, secret_key) &&
				       has_clinics_seed(&sent)
	};
}

static struct outcome try_restoring(void)
{
	struct request request = { .call = TAKE_SEEDS };
	bool granted;

	memcpy(request.seeds, disk.backup, sizeof(request.seeds));
	granted = ask(&factory, request).granted;
	return (struct outcome){ granted, granted };
}

int main(int argc, char *argv[])
{
	if (argc < 5)
		errx(2, "usage: try-factory SECRET DEVICE MACHINE DISK DEED...");
	found_cloud(argv + 1);
	read_hex(&disk, sizeof(disk), argv[4]);
	bring_up(!*argv[4]);
	for (int i = 5; i < argc; i++) {
		deed = argv[i];
		try_deed(in_group("seed")   ? try_seed :
			 in_group("key")    ? try_key :
			 in_group("peer")   ? try_peer :
			 is("data-restore") ? try_restoring :
					      try_records);
	}
	hand_disk_on();
	note("sov-done", 0);
	return 0;
}
