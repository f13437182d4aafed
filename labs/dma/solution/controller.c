// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: the security controller's firmware. controller.h says what each function must do. */
#include "controller.h"

#define for_each_node(node, nodes)               \
	for (int node = 0; node < NODES; node++) \
		if ((nodes) >> node & 1)

/* The job table, by the job's number. */
static struct job {
	unsigned long nodes; /* 0 unless it is running */
	unsigned char key[crypto_secretbox_KEYBYTES];
	unsigned long count; /* of its next parcel */
	bool used;
} jobs[JOB_LIMIT];

static unsigned long free_nodes = (1 << NODES) - 1;

void start(void)
{
	filter_on();
}

static bool is_signed(const struct manifest *manifest)
{
	unsigned long tenant = TENANT_OF(manifest->job);

	return tenant < TENANTS &&
	       !crypto_sign_verify_detached(manifest->signature, (const void *)manifest,
					    offsetof(struct manifest, signature),
					    tenant_keys[tenant]);
}

/* A node needs no route to its own memory, so that slot leads to its buffer. */
static void connect_node(int node, unsigned long nodes)
{
	for_each_node(peer, nodes & ~(1UL << node))
		set_route(node, peer, NODE_MEMORY(peer), NODE_MEMORY_SIZE);
	set_route(node, node, BUFFER(node), BUFFER_SIZE);
}

static void disconnect_node(int node)
{
	for (int slot = 0; slot < ROUTES; slot++)
		set_route(node, slot, 0, 0);
}

static void scrub(int node)
{
	reset_node(node);
	write_buffer(node, (struct block){ 0 });
}

bool admit(const struct manifest *manifest)
{
	struct job job = { .nodes = manifest->nodes, .used = true };

	if (!is_signed(manifest))
		return false;
	if (jobs[manifest->job].used)
		return false;
	if (!job.nodes || job.nodes & ~free_nodes)
		return false;
	if (crypto_box_seal_open(job.key, manifest->sealed_key, sizeof(manifest->sealed_key),
				 public_key, secret_key))
		return false;

	jobs[manifest->job] = job;
	free_nodes &= ~job.nodes;
	for_each_node(node, job.nodes) {
		/* The port closes first, or Linux could write to the node after its reset. */
		set_owner(node, manifest->job);
		scrub(node);
		load_program(node, manifest->program[node]);
		connect_node(node, job.nodes);
	}
	return true;
}

/* Returns the job whose next parcel this is, or NULL. Only a genuine one moves the count. */
static struct job *unpack(const struct parcel *parcel, enum kind kind, struct block *block)
{
	const struct label *label = &parcel->label;
	struct job *job = label->job < JOB_LIMIT ? &jobs[label->job] : NULL;

	if (!job || !job->nodes || label->kind != kind)
		return NULL;
	if (label->count != job->count)
		return NULL;
	if (crypto_secretbox_open_easy((void *)block, parcel->box, sizeof(parcel->box),
				       parcel->nonce, job->key))
		return NULL;
	job->count++;
	return job;
}

bool process(const struct parcel *input, struct parcel *result)
{
	struct block block;
	struct job *job = unpack(input, INPUT, &block);

	if (!job)
		return false;
	write_buffer(__builtin_ctzl(job->nodes), block);
	for_each_node(node, job->nodes) {
		run_node(node);
		block = read_buffer(node);
	}
	result->label = (struct label){ input->label.job, RESULT, input->label.count };
	crypto_secretbox_easy(result->box, (void *)&block, sizeof(block), result->nonce, job->key);
	return true;
}

bool release(const struct parcel *parcel)
{
	struct block unused;
	struct job *job = unpack(parcel, RELEASE, &unused);

	if (!job)
		return false;
	for_each_node(node, job->nodes) {
		disconnect_node(node);
		scrub(node);
		set_owner(node, 0);
	}
	free_nodes |= job->nodes;
	*job = (struct job){ .used = true };
	return true;
}
