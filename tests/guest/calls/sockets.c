// SPDX-License-Identifier: BSD-2-Clause
/* Waiting for events, and sockets. */
#include "calls.h"

#include <linux/sockios.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <sys/un.h>

void wait_for_events(void)
{
	int counter = call(eventfd2, 7, 0), events = call(epoll_create1, 0);
	int watcher = call(inotify_init1, 0),
	    watch = call(inotify_add_watch, watcher, ".", IN_CREATE);
	struct pollfd polled[] = { { counter, POLLIN, -1 }, { watcher, POLLIN, -1 } };
	unsigned long no_signals = 0,
		      sets[3] = { 1 << counter | 1 << watcher, 1 << counter, 1 << counter };
	struct epoll_event ready[2] = { 0 };

	call(ppoll, polled, 2, MILLISECONDS(1), &no_signals, 8), show(polled);
	call(pselect6, watcher + 1, sets, sets + 1, sets + 2, MILLISECONDS(1),
	     ((long[]){ (long)&no_signals, 8 }));
	show(sets);
	call(epoll_ctl, events, EPOLL_CTL_ADD, counter,
	     (&(struct epoll_event){ EPOLLIN, { .u64 = 0x1122334455667788 } }));
	call(epoll_pwait, events, ready, 2, -1, &no_signals, 8), show(ready);
	call(epoll_pwait2, events, ready + 1, 1, MILLISECONDS(1), &no_signals, 8), show(ready);
	call(epoll_ctl, events, EPOLL_CTL_DEL, counter);

	close(creat("watched", 0600));
	call(read, watcher, out, 64), show_out();
	call(inotify_rm_watch, watcher, watch);
	call(close_range, counter, ~0U, 0);
}

static void pass_messages(void)
{
	struct sockaddr_un name = { AF_UNIX, "sender" };
	struct {
		struct cmsghdr header;
		int fd, padding;
	} control = { { CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS }, STDIN_FILENO, 0 };
	struct iovec from[] = { { "two ", 4 }, { "parts", 5 } },
		     to[] = { { out, 2 }, { out + 9, 5 } };
	struct msghdr sent = { NULL, 0, from, 2, &control, sizeof(control), 0 };
	int pair[2];

	call(socketpair, AF_UNIX, SOCK_DGRAM, 0, pair), show(pair);
	call(bind, pair[0], &name, sizeof(name));
	for (int flags = 0; flags <= MSG_TRUNC; flags += MSG_TRUNC) {
		struct msghdr got = { out + 30, 20, to, 2, &control, sizeof(control), 0 };
		socklen_t name_size = 5;

		call(sendmsg, pair[0], &sent, 0);
		call(recvmsg, pair[1], &got, flags), show_out(), show(control);
		show(got.msg_namelen), show(got.msg_controllen), show(got.msg_flags);
		call(sendto, pair[0], "a datagram", 10, 0, NULL, 0);
		call(recvfrom, pair[1], out, 4, flags, out + 30, &name_size), show_out(),
			show(name_size);
	}
	call(sendto, pair[1], "by name", 7, 0, &name, sizeof(name));
}

static void list_interfaces(int any_socket)
{
	static const long questions[] = { SIOCGIFINDEX,	  SIOCGIFNAME,	 SIOCGIFFLAGS, SIOCGIFADDR,
					  SIOCGIFNETMASK, SIOCGIFHWADDR, SIOCGIFMTU };
	struct ifreq found[2] = { 0 };
	struct ifconf list = { sizeof(found), { .ifcu_req = found } };

	call(ioctl, any_socket, SIOCGIFCONF, &list), show(list.ifc_len), show(found);
	for (size_t i = 0; i < sizeof(questions) / sizeof(*questions); i++)
		call(ioctl, any_socket, questions[i], found), show(found[0]);
}

void use_sockets(void)
{
	struct sockaddr_in server = { AF_INET, 0, { htonl(INADDR_LOOPBACK) }, { 0 } }, client, peer;
	int listener = call(socket, AF_INET, SOCK_STREAM, 0), outgoing = -1, incoming = -1;
	socklen_t size = sizeof(server), option_size = 32;

	call(setsockopt, listener, SOL_SOCKET, SO_RCVBUF, &(int){ 20000 }, sizeof(int));
	call(getsockopt, listener, SOL_SOCKET, SO_RCVBUF, out + 1, &option_size), show_out(),
		show(option_size);
	call(bind, listener, &server, size);
	call(listen, listener, 2);
	call(getsockname, listener, &server, &size), check(server.sin_port);
	for (int i = 0; i < 2; i++) {
		outgoing = call(socket, AF_INET, SOCK_STREAM, 0);
		call(connect, outgoing, &server, size);
		incoming = i ? call(accept4, listener, &peer, &size, SOCK_CLOEXEC) :
			       call(accept, listener, &peer, &size);
		call(getsockname, outgoing, &client, &size), check(!memcmp(&client, &peer, size));
	}
	call(getpeername, outgoing, &peer, &size), check(!memcmp(&server, &peer, size));
	call(sendto, outgoing, "over TCP", 8, 0, NULL, 0);
	call(shutdown, outgoing, SHUT_WR);
	call(recvfrom, incoming, out, 64, MSG_WAITALL, NULL, NULL), show_out();
	pass_messages();
	list_interfaces(listener);
	call(close_range, listener, ~0U, 0);
}
