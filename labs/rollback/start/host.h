/* SPDX-License-Identifier: BSD-2-Clause */
/* What Linux can do: start and stop the service, copy its files, and carry or repeat messages. */
#ifndef HOST_H
#define HOST_H

#include "errands.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

#define PATIENCE_MS 100

/* All of the service's files, at one moment. */
struct backup {
	ssize_t size[FILES];
	unsigned char bytes[FILES][1024];
};

/* Messages that went to the service. Start with { 0 }. */
struct tape {
	int count;
	struct message messages[16];
};

static struct {
	pid_t service;
	int to_service, from_service, to_office, from_office;
	unsigned int connection;
	struct tape *tape;
} host;

static inline int must_open(const char *name, int flags)
{
	int fd = open(name, flags | O_CLOEXEC, 0600);

	if (fd < 0)
		err(1, "%s", name);
	return fd;
}

static inline int open_sealed(enum sealed_file file, int flags)
{
	static const char *const names[FILES] = { "list.sealed", "keys.sealed", "share.sealed" };

	return must_open(names[file], O_RDWR | O_CREAT | flags);
}

static inline void back_up(struct backup *backup)
{
	for (int file = 0; file < FILES; file++) {
		int fd = open_sealed(file, 0);

		backup->size[file] = read(fd, backup->bytes[file], sizeof(backup->bytes[file]));
		close(fd);
	}
}

/* The service reads its files when it starts, and not again. */
static inline void restore(const struct backup *backup, enum sealed_file file)
{
	int fd = open_sealed(file, O_TRUNC);

	if (write(fd, backup->bytes[file], backup->size[file]) < 0)
		err(1, "restoring a file");
	close(fd);
}

static inline void become_service(int release, int in, int out)
{
	char name[32], manifest[32], program[64], owner[2 * KEY_SIZE + 1], software[32];

	snprintf(name, sizeof(name), "%d.command", release);
	snprintf(manifest, sizeof(manifest), "%d.manifest", release);
	if (fscanf(fdopen(must_open(name, O_RDONLY), "r"), "%63s %64s %31s", program, owner,
		   software) != 3)
		errx(1, "%s is damaged", name);
	dup2(in, SERVICE_IN);
	dup2(out, SERVICE_OUT);
	for (int file = 0; file < FILES; file++)
		dup2(open_sealed(file, 0), FIRST_FILE + file);
	execlp("desc-run", "desc-run", "--manifest", manifest, program, owner, software, NULL);
	err(1, "desc-run");
}

static inline void stop_service(void)
{
	if (!host.service)
		return;
	kill(host.service, SIGKILL);
	waitpid(host.service, NULL, 0);
	close(host.to_service);
	close(host.from_service);
	host.service = 0;
}

/* Ends the service, if it runs, and starts that release of it. Part 1 has only release 0. */
static inline void start_release(int release)
{
	int in[2], out[2];

	stop_service();
	signal(SIGPIPE, SIG_IGN);
	if (pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || (host.service = fork()) < 0)
		err(1, "starting the service");
	if (!host.service)
		become_service(release, in[0], out[1]);
	close(in[0]);
	close(out[1]);
	host.to_service = in[1];
	host.from_service = out[0];
	host.connection++;
}

static inline void restart(void)
{
	start_release(0);
}

/* Gives the service one message, and returns its answer: NOTHING, if it has ended. */
static inline struct message deliver(const struct message *message)
{
	struct message answer;

	if (!host.service || write(host.to_service, message, sizeof(*message)) < 0)
		return (struct message){ NOTHING };
	if (poll(&(struct pollfd){ host.from_service, POLLIN, 0 }, 1, PATIENCE_MS) != 1)
		errx(1, "the service hangs");
	if (read(host.from_service, &answer, sizeof(answer)) != sizeof(answer))
		return (struct message){ NOTHING };
	return answer;
}

/* From now on ask() adds to @tape each message that it takes to the service. NULL ends that. */
static inline void record(struct tape *tape)
{
	host.tape = tape;
}

/* Delivers the messages of @tape again, from number @first on. */
static inline void replay(const struct tape *tape, int first)
{
	unsigned long requests = 0, answered = 0;

	for (int i = first; i < tape->count; i++) {
		requests += tape->messages[i].kind == BOXED;
		answered += deliver(&tape->messages[i]).kind == BOXED;
		/* That took the place of the caller's own session. */
		host.connection += tape->messages[i].kind == HELLO;
	}
	note("rb-again", requests, answered);
}

/* Has the office run one errand, and carries its messages faithfully. */
static inline enum outcome ask(enum errand errand)
{
	const int room = sizeof(host.tape->messages) / sizeof(struct message);
	struct order order = { errand, host.connection };
	struct dispatch dispatch;
	struct message answer;

	if (!host.to_office) {
		host.to_office = must_open("office.in", O_WRONLY);
		host.from_office = must_open("office.out", O_RDONLY);
	}
	if (write(host.to_office, &order, sizeof(order)) < 0)
		err(1, "writing to the office");
	while (read(host.from_office, &dispatch, sizeof(dispatch)) == sizeof(dispatch)) {
		if (dispatch.is_over)
			return dispatch.outcome;
		if (host.tape && host.tape->count < room)
			host.tape->messages[host.tape->count++] = dispatch.message;
		answer = deliver(&dispatch.message);
		if (write(host.to_office, &answer, sizeof(answer)) < 0)
			break;
	}
	errx(1, "the office has gone");
}

#endif
