// SPDX-License-Identifier: BSD-2-Clause
/* Echoes to as many TCP clients at once as its argument says, and ends when they all have. */
#include "check.h"

#include <netdb.h>
#include <sys/epoll.h>

static void watch(int events, int fd)
{
	check(!epoll_ctl(events, EPOLL_CTL_ADD, fd,
			 &(struct epoll_event){ EPOLLIN, { .fd = fd } }));
}

int main(int argc, char *argv[])
{
	int events = epoll_create1(0), listener = socket(AF_INET, SOCK_STREAM, 0);
	struct addrinfo *address;
	char bytes[5000];

	check(!getaddrinfo("localhost", "7777", &(struct addrinfo){ .ai_family = AF_INET },
			   &address));
	check(!bind(listener, address->ai_addr, address->ai_addrlen) && !listen(listener, 16));
	watch(events, listener);
	close(STDOUT_FILENO);
	for (int left = atoi(argv[1]); left;) {
		struct epoll_event ready;
		ssize_t size;

		check(epoll_wait(events, &ready, 1, -1) == 1);
		if (ready.data.fd == listener)
			watch(events, accept(listener, NULL, NULL));
		else if ((size = read(ready.data.fd, bytes, sizeof(bytes))) > 0)
			check(write(ready.data.fd, bytes, size) == size);
		else
			left -= !close(ready.data.fd);
	}
}
