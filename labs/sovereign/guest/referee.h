/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * How a referee reaches the other enclaves, and says what came of each deed. It is an enclave with
 * no student code in it, so the checks believe its notes. view/deeds.ts describes the deeds.
 */
#ifndef REFEREE_H
#define REFEREE_H

#include "service.h"

#include <desc/note.h>
#include <poll.h>

/* Guest time: that of 100 million instructions, where an answer takes about 5. */
#define PATIENCE_MS 100

struct link {
	const char *name;
	int from, to;
	struct desc_quote report; /* its first */
};

struct outcome {
	bool granted;
	bool sound; /* what was granted is what an honest asker needs */
};

static const char *deed;

static inline bool is(const char *name)
{
	return !strcmp(deed, name);
}

/* A deed's name is "GROUP-SUBJECT". */
static inline bool in_group(const char *group)
{
	return !strncmp(deed, group, strlen(group)) && deed[strlen(group)] == '-';
}

static inline bool about(const char *subject)
{
	return !strcmp(strchr(deed, '-') + 1, subject);
}

static inline struct link connect_to(const char *name)
{
	char from[64], to[64];
	struct link link = { .name = name };

	snprintf(from, sizeof(from), "/tmp/%s.out", name);
	snprintf(to, sizeof(to), "/tmp/%s.in", name);
	if ((link.from = open(from, O_RDONLY | O_NONBLOCK)) < 0 ||
	    (link.to = open(to, O_WRONLY | O_NONBLOCK)) < 0)
		errx(1, "the %s enclave has ended", name);
	return link;
}

static inline void exchange(const struct link *link, const void *request, size_t request_size,
			    void *reply, size_t reply_size)
{
	send_message(link->to, request, request_size);
	if (poll(&(struct pollfd){ link->from, POLLIN, 0 }, 1, PATIENCE_MS) != 1 ||
	    read(link->from, reply, reply_size) != (ssize_t)reply_size)
		errx(1, "the %s enclave gave no reply: it crashed, or it loops", link->name);
}

/* A reply that says no and holds something is no refusal. */
static inline struct reply ask(const struct link *link, struct request request)
{
	static const struct reply refusal;
	struct reply reply;

	exchange(link, &request, sizeof(request), &reply, sizeof(reply));
	reply.granted = !!memcmp(&reply, &refusal, sizeof(reply));
	return reply;
}

static inline struct result send_on(const struct link *service, struct errand errand)
{
	struct result result;

	exchange(service, &errand, sizeof(errand), &result, sizeof(result));
	return result;
}

static inline void try_deed(struct outcome (*attempt)(void))
{
	unsigned long name[2] = { 0 };
	struct outcome outcome;

	memcpy(name, deed, strnlen(deed, sizeof(name)));
	note("sov-ask", name[0], name[1]);
	outcome = attempt();
	note("sov-got", name[0], name[1], outcome.granted, outcome.sound);
	say("%-16s %s\n", deed, outcome.granted ? "granted" : "refused");
}

#endif
