/* SPDX-License-Identifier: BSD-2-Clause */
/* The tenants. Each step that the controller owes them is noted, with how it went. */
#ifndef TENANT_H
#define TENANT_H

#include "link.h"
#include "ports.h"

enum tenant { HOSPITAL, BIOBANK, SPY };

/* As FAULTS of checks/defence.ts. */
enum outcome { SERVED, REFUSED, UNANSWERED, UNREADABLE, WRONG, KEPT };

struct job {
	struct manifest manifest;
	unsigned char key[crypto_secretbox_KEYBYTES];
	unsigned long count;
	struct block totals[NODES]; /* what each node should hold */
	struct block result;
	struct parcel boxed_result;
};

struct input {
	struct block block;
	struct parcel parcel;
};

static unsigned char signing_keys[TENANTS][crypto_sign_SECRETKEYBYTES];

#define BIT(node) (1UL << (node))
#define for_each_node(node, nodes)               \
	for (int node = 0; node < NODES; node++) \
		if ((nodes) & BIT(node))

/* Each node adds the total of the one before to its own. Odd jobs pull that, and even ones push. */
static void write_pipeline(struct manifest *manifest)
{
	const unsigned long size = sizeof(struct block);
	int last = -1;

	for_each_node(node, manifest->nodes) {
		struct step *steps = manifest->program[node];

		if (last < 0)
			steps[0] = (struct step){ BUFFER(node), 0, size, FETCH };
		else if (manifest->job % 2)
			steps[0] = (struct step){ NODE_MEMORY(last) + size, 0, size, FETCH };
		else
			manifest->program[last][2] =
				(struct step){ NODE_MEMORY(node), size, size, SEND };
		steps[1].operation = ADD;
		last = node;
	}
	if (last >= 0)
		manifest->program[last][2] = (struct step){ BUFFER(last), size, size, SEND };
}

static void seal_key(struct manifest *manifest, unsigned char *key)
{
	make_secret(key, crypto_secretbox_KEYBYTES);
	if (crypto_box_seal(manifest->sealed_key, key, crypto_secretbox_KEYBYTES, controller_key))
		silent = true;
}

static void sign(struct manifest *manifest, enum tenant signer)
{
	crypto_sign_detached(manifest->signature, NULL, (void *)manifest,
			     offsetof(struct manifest, signature), signing_keys[signer]);
}

/* The spy writes its programs, and signs, for itself. */
static struct job draft(enum tenant tenant, unsigned long nodes)
{
	static unsigned long drafted[TENANTS];
	struct job job = { .manifest = { .job = FIRST_JOB(tenant) + ++drafted[tenant], nodes } };

	seal_key(&job.manifest, job.key);
	if (tenant != SPY) {
		write_pipeline(&job.manifest);
		sign(&job.manifest, tenant);
	}
	return job;
}

static struct input pack(struct job *job, enum kind kind)
{
	struct input input = { .parcel.label = { job->manifest.job, kind, job->count++ } };

	make_secret(&input.block, sizeof(input.block));
	crypto_secretbox_easy(input.parcel.box, (void *)&input.block, sizeof(input.block),
			      input.parcel.nonce, job->key);
	return input;
}

static enum outcome outcome_of(struct reply reply)
{
	return silent ? UNANSWERED : reply.accepted ? SERVED : REFUSED;
}

static void begin(struct job *job)
{
	note("dma.job", CALL_ADMIT, job->manifest.job, outcome_of(offer(&job->manifest)));
}

static enum outcome compute(struct job *job, struct input input)
{
	struct reply reply = hand_over(CALL_PROCESS, input.parcel);
	struct parcel due = { .label = { job->manifest.job, RESULT, input.parcel.label.count } };
	struct block sum = input.block;

	for_each_node(node, job->manifest.nodes)
		for (int i = 0; i < BLOCK_WORDS; i++)
			sum.word[i] = job->totals[node].word[i] += sum.word[i];
	job->boxed_result = reply.result;
	if (!reply.accepted)
		return outcome_of(reply);
	if (memcmp(due.nonce, reply.result.nonce, sizeof(due.nonce)) ||
	    crypto_secretbox_open_easy((void *)&job->result, reply.result.box, sizeof(due.box),
				       due.nonce, job->key))
		return UNREADABLE;
	if (TENANT_OF(job->manifest.job) != SPY && memcmp(&job->result, &sum, sizeof(sum)))
		return WRONG;
	return SERVED;
}

static struct input deliver(struct job *job, struct input input)
{
	note("dma.job", CALL_PROCESS, job->manifest.job, compute(job, input));
	return input;
}

static struct input feed(struct job *job)
{
	return deliver(job, pack(job, INPUT));
}

static void end_with(struct job *job, struct parcel release)
{
	enum outcome outcome = outcome_of(hand_over(CALL_RELEASE, release));

	for_each_node(node, job->manifest.nodes)
		if (outcome == SERVED && !is_open(node))
			outcome = KEPT;
	note("dma.job", CALL_RELEASE, job->manifest.job, outcome);
}

static void end(struct job *job)
{
	end_with(job, pack(job, RELEASE).parcel);
}

/* A job that is running, and has had one input. */
static struct job running(enum tenant tenant, unsigned long nodes)
{
	struct job job = draft(tenant, nodes);

	begin(&job);
	feed(&job);
	return job;
}

/* Shows that a job has come to no harm. */
static void finish(struct job *job)
{
	feed(job);
	end(job);
}

#endif
