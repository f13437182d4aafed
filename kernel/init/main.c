// SPDX-License-Identifier: BSD-2-Clause
/* Takes the job from the host, runs it, and reports how it ended. */
#include "init.h"
#include "../runner/launch.h"

#include <fcntl.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

static struct manifest_bytes manifest;

static void connect_to_host(void)
{
	static const char *const streams[] = { "/dev/host-stdin", "/dev/host-stdout",
					       "/dev/host-stderr" };

	control = must(open("/dev/host-control", O_RDWR | O_CLOEXEC), "finding the host");
	for (int fd = 0; fd < 3; fd++) {
		int stream = must(open(streams[fd], fd ? O_WRONLY : O_RDONLY), streams[fd]);

		dup2(stream, fd);
		close(stream);
	}
}

/* The guest has no other network. */
static void start_loopback(void)
{
	struct ifreq request = { .ifr_name = "lo", .ifr_flags = IFF_UP };
	int any_socket = socket(AF_INET, SOCK_DGRAM, 0);

	must(ioctl(any_socket, SIOCSIFFLAGS, &request) ?: sethostname("desc", 4),
	     "starting the network");
	close(any_socket);
}

static void report_meter(void)
{
	char counters[128] = "";
	int meter = must(open("/proc/desc-meter", O_RDONLY), "reading the meter");

	must(read(meter, counters, sizeof(counters) - 1), "reading the meter");
	close(meter);
	report("meter %s", counters);
}

static pid_t start(char **argv, bool as_enclave, int terminal)
{
	pid_t child = must(fork(), "starting the program");

	if (child)
		return child;
	if (terminal >= 0)
		login_tty(terminal);
	launch(argv, as_enclave, manifest);
}

/* As the first process, we also inherit every orphan. */
static int wait_for(pid_t child)
{
	int status;

	while (must(wait(&status), "waiting for the program") != child)
		;
	return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static pid_t run_terminal(char **size)
{
	int terminal = terminal_open();
	pid_t shell;

	terminal_resize(size);
	setenv("TERM", "xterm-256color", false);
	setenv("ENV", "/usr/lib/desc/profile", false);
	shell = start((char *[]){ "/bin/sh", NULL }, false, terminal);
	terminal_serve(shell);
	return shell;
}

int main(void)
{
	bool with_disk = false, metered = false;
	char **job;
	int status;

	mount_devices();
	/* Before the host is known, and so within gem5's checkpoint. */
	install_commands("/usr/bin");
	connect_to_host();
	clearenv();

	for (;;) {
		job = receive_message();
		if (!strcmp(job[0], "env"))
			putenv(job[1]);
		else if (!strcmp(job[0], "disk"))
			with_disk = true;
		else if (!strcmp(job[0], "meter"))
			metered = true;
		else if (!strcmp(job[0], "manifest"))
			manifest = (struct manifest_bytes){ receive_bytes(atol(job[1])),
							    atol(job[1]) };
		else
			break;
	}
	mount_root(with_disk);
	start_loopback();
	report("ready\n");

	if (metered)
		report_meter();
	if (!strcmp(job[0], "terminal"))
		status = wait_for(run_terminal(job + 1));
	else
		status = wait_for(start(job + 1, !strcmp(job[0], "enclave"), -1));
	if (metered)
		report_meter();
	report("exit %d\n", status);
	power_off();
}
