// SPDX-License-Identifier: BSD-2-Clause
/*
 * service OWNER_KEY SOFTWARE: the key service's sessions and files. It runs as a measured enclave,
 * linked with your rules.c. To read; the kit uses its own copy.
 */
#include "service.h"

const char *software;
struct access_list list;
unsigned char list_version[VERSION_SIZE];

static unsigned char owner_key[KEY_SIZE], public_key[KEY_SIZE], secret_key[KEY_SIZE];
static struct secrets secrets;
static struct session sessions[ACTORS];
static bool has_share;

/* The files, as last read or written. */
static unsigned char boxes[FILES][BOX_SIZE(sizeof(struct keys))];
static bool key_file_exists;

_Static_assert(sizeof(struct access_list) <= sizeof(struct keys), "each file fits its box");

/* Tells a file's copies apart in the picture. 0 if it is empty. */
static unsigned long tag_of(const unsigned char *bytes)
{
	unsigned long tag;

	memcpy(&tag, bytes, sizeof(tag));
	return tag;
}

static void seal(enum sealed_file file, const void *bytes, size_t size, const unsigned char *key)
{
	close_box(boxes[file], bytes, size, key);
	if (pwrite(FIRST_FILE + file, boxes[file], BOX_SIZE(size), 0) != (ssize_t)BOX_SIZE(size))
		err(1, "writing a file");
	note("rb-seal", file, tag_of(boxes[file]));
}

void replace_list(const struct access_list *next)
{
	list = *next;
	seal(LIST_FILE, &list, sizeof(list), secrets.sealing_key);
	memcpy(list_version, boxes[LIST_FILE] + BOX_MAC, VERSION_SIZE);
}

void keep_share(const unsigned char share[KEY_SIZE])
{
	memcpy(secrets.shop_share, share, KEY_SIZE);
	seal(SHARE_FILE, share, KEY_SIZE, secrets.sealing_key);
	has_share = true;
}

static const unsigned char *file_key(void)
{
	static unsigned char key[KEY_SIZE];

	memcpy(secrets.owner_share, list.owner_share, KEY_SIZE);
	make_file_key(key, &secrets);
	return key;
}

bool load_keys(struct keys *keys)
{
	memset(keys, 0, sizeof(*keys));
	return has_share &&
	       (!key_file_exists || open_box(boxes[KEY_FILE], keys, sizeof(*keys), file_key()));
}

void save_keys(const struct keys *keys)
{
	seal(KEY_FILE, keys, sizeof(*keys), file_key());
	key_file_exists = true;
}

/* Other software has another sealing key, and so finds neither a list nor a share. */
static void read_files(void)
{
	for (int file = 0; file < FILES; file++)
		if (pread(FIRST_FILE + file, boxes[file], sizeof(boxes[file]), 0) > 0)
			key_file_exists |= file == KEY_FILE;
	if (open_box(boxes[LIST_FILE], &list, sizeof(list), secrets.sealing_key))
		memcpy(list_version, boxes[LIST_FILE] + BOX_MAC, VERSION_SIZE);
	has_share = open_box(boxes[SHARE_FILE], secrets.shop_share, KEY_SIZE, secrets.sealing_key);
}

static void welcome(const struct message *hello, struct message *out)
{
	const unsigned char *theirs =
		hello->actor == OWNER ? owner_key : list.public_key[hello->actor];
	struct session *session = &sessions[hello->actor];
	unsigned char secret[KEY_SIZE] = { 0 };
	struct desc_claim claim;

	memcpy(claim.nonce, hello->nonce, NONCE_SIZE);
	memcpy(claim.key, public_key, KEY_SIZE);
	out->kind = WELCOME;
	out->quote.claim = claim;
	if (hello->wants_quote && syscall(__NR_desc_quote, &claim, &out->quote))
		err(1, "no quote");
	make_nonce(out->nonce);
	/* This fails for a client that is not listed, whose key is zeros. */
	*session = (struct session){ .is_open = !crypto_box_beforenm(secret, theirs, secret_key) };
	make_session_key(session->key, secret, hello, out);
}

static void answer(const struct message *in, struct message *out)
{
	struct session *session = &sessions[in->actor];
	struct request request;
	struct reply reply;

	if (!session->is_open || !open_box(in->box, &request, sizeof(request), session->key) ||
	    !accept_sequence(session, request.sequence))
		return;
	memset(&reply, 0, sizeof(reply));
	reply.status = serve(in->actor, &request, &reply);
	reply.sequence = request.sequence;
	out->kind = BOXED;
	close_box(out->box, &reply, sizeof(reply), session->key);
}

int main(int argc, char *argv[])
{
	struct message in, out;

	if (argc != 3 || syscall(__NR_desc_sealing_key, secrets.sealing_key) ||
	    !read_key(owner_key, argv[1]))
		errx(1, "this needs a manifest, the owner's key and a name");
	software = argv[2];
	/* The same after a restart, and new after an upgrade: that is how a caller notices one. */
	crypto_box_seed_keypair(public_key, secret_key, secrets.sealing_key);
	read_files();
	note("rb-start", tag_of(public_key), tag_of(boxes[LIST_FILE]), tag_of(boxes[KEY_FILE]));

	while (read(SERVICE_IN, &in, sizeof(in)) == sizeof(in)) {
		memset(&out, 0, sizeof(out));
		if (in.actor < ACTORS)
			(in.kind == HELLO ? welcome : answer)(&in, &out);
		if (write(SERVICE_OUT, &out, sizeof(out)) != sizeof(out))
			break;
	}
	return 0;
}
