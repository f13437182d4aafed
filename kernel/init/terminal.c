// SPDX-License-Identifier: BSD-2-Clause
/* An interactive shell's terminal: a pseudo-terminal, relayed to the host's input and output. */
#include "init.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <string.h>
#include <sys/pidfd.h>
#include <unistd.h>

static int outer;

int terminal_open(void)
{
	struct termios settings;
	int inner;

	must(openpty(&outer, &inner, NULL, NULL, NULL), "opening a terminal");
	fcntl(outer, F_SETFD, FD_CLOEXEC);
	fcntl(outer, F_SETFL, O_NONBLOCK);
	tcgetattr(inner, &settings);
	settings.c_iflag |= IUTF8;
	tcsetattr(inner, TCSANOW, &settings);
	return inner;
}

void terminal_resize(char **rows_and_columns)
{
	struct winsize size = { atoi(rows_and_columns[0]), atoi(rows_and_columns[1]), 0, 0 };

	ioctl(outer, TIOCSWINSZ, &size);
}

static bool show_output(void)
{
	char bytes[4096];
	ssize_t count = read(outer, bytes, sizeof(bytes));

	return count > 0 && write(STDOUT_FILENO, bytes, count) == count;
}

void terminal_serve(pid_t shell)
{
	enum { KEYS, TERMINAL, CONTROL, SHELL, WATCHED };
	int shell_ended = must(pidfd_open(shell, 0), "watching the shell");
	char keys[1024];
	ssize_t waiting = 0;

	for (;;) {
		/* No more keys are taken while some wait, so a long paste loses none. */
		struct pollfd watched[WATCHED] = {
			[KEYS] = { waiting ? -1 : STDIN_FILENO, POLLIN, 0 },
			[TERMINAL] = { outer, POLLIN | (waiting ? POLLOUT : 0), 0 },
			[CONTROL] = { control, POLLIN, 0 },
			[SHELL] = { shell_ended, POLLIN, 0 },
		};

		poll(watched, WATCHED, -1);
		if (watched[CONTROL].revents) {
			char **message = receive_message();

			if (!strcmp(message[0], "resize"))
				terminal_resize(message + 1);
			free(message);
		}
		if (watched[KEYS].revents &&
		    (waiting = read(STDIN_FILENO, keys, sizeof(keys))) <= 0)
			power_off();
		if (waiting) {
			ssize_t taken = write(outer, keys, waiting);

			if (taken > 0)
				memmove(keys, keys + taken, waiting -= taken);
		}
		if (!(watched[TERMINAL].revents & POLLIN && show_output()) &&
		    watched[SHELL].revents)
			return;
	}
}
