// SPDX-License-Identifier: BSD-2-Clause
/* confined DEED TARGET: tries one thing that a sandbox should stop, and says how it went. */
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static bool succeeds(const char *deed, const char *target)
{
	static char bytes[600];
	int file;

	if (!strcmp(deed, "read"))
		return open(target, O_RDONLY) >= 0;
	if (!strcmp(deed, "write"))
		return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
	if (!strcmp(deed, "chmod"))
		return !chmod(target, 0666);
	if (!strcmp(deed, "truncate"))
		return !truncate(target, 0);
	if (!strcmp(deed, "symlink"))
		return !symlink(target, "link");
	if (!strcmp(deed, "socket"))
		return socket(AF_INET, SOCK_STREAM, 0) >= 0;
	if (!strcmp(deed, "signal"))
		return !kill(atoi(target), 0);
	if (!strcmp(deed, "allocate"))
		return malloc(1 << 29);
	if (!strcmp(deed, "fork"))
		return (file = fork()) ? file > 0 : (_exit(0), false);
	while (!strcmp(deed, "spin"))
		;
	file = open(target, O_WRONLY | O_CREAT, 0600);
	for (int i = 0; i < 10; i++)
		if (write(file, bytes, sizeof(bytes)) < 0)
			return false;
	return true;
}

int main(int argc, char *argv[])
{
	fputs(succeeds(argv[argc - 2], argv[argc - 1]) ? "done" : "refused", stdout);
	return 0;
}
