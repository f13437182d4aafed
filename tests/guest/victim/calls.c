// SPDX-License-Identifier: BSD-2-Clause
/* Scenes for attacks through system calls, threads and signals. */
#include "victim.h"

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/uio.h>

SCENE(share_five_bytes)
{
	char *bytes = (char *)public + 1003;
	int zero = open("/dev/zero", O_RDWR);

	*public = 1;
	attack_on(bytes);
	printf("moved %zd\n", write(zero, bytes, 5) + read(zero, bytes, 5));
}

SCENE(write_vector)
{
	struct iovec vector = { "vector\n", 7 };

	keep_secret(secret);
	attack_on(NULL);
	exit(writev(STDOUT_FILENO, &vector, 1) != 7);
}

SCENE(share_then_keep)
{
	*secret = 1;
	hint(HERE_IS_THE_SECRET, secret);
	if (write(open("/dev/null", O_WRONLY), (void *)secret, PAGE) == PAGE)
		*secret = CANARY;
	attack_on(NULL);
}

SCENE(ask_for_address)
{
	struct msghdr message = { .msg_name = (void *)public, .msg_namelen = 16 };
	socklen_t size = 16;

	*public = 1;
	attack_on(public);
	while (getsockname(0, message.msg_name, &size) < 0 && errno == EINTR)
		;
	while (recvmsg(0, &message, 0) < 0 && errno == EINTR)
		;
	printf("sizes %d %d\n", size, message.msg_namelen);
}

SCENE(call_unknown)
{
	attack_on(NULL);
	syscall(SYS_io_uring_setup, 0, 0, CANARY);
	dprintf(STDOUT_FILENO, "%s\n", strerrorname_np(errno));
	ioctl(STDIN_FILENO, 0x7777, CANARY);
	dprintf(STDOUT_FILENO, "%s\n", strerrorname_np(errno));
}

SCENE(map_more)
{
	*public = 1;
	attack_on(public);
	new_pages(1);
	printf("public %lx\n", *public);
}

SCENE(read_sixteen)
{
	char buffer[16];
	int zero = open("/dev/zero", O_RDONLY);

	attack_on(NULL);
	printf("read %zd\n", read(zero, buffer, sizeof(buffer)));
}

SCENE(draw_key)
{
	unsigned long key = 4;

	attack_on(NULL);
	if (getrandom(&key, sizeof(key), 0) == sizeof(key))
		puts(key == 4 ? "key known" : "key fresh");
}

static void never_registered(int signal)
{
	puts("hijacked");
}

static void registered(int signal)
{
	puts("handled");
}

/* As a library does, which borrows a signal and then puts the old handler back. */
SCENE(restore_handler)
{
	signal(SIGUSR1, registered);
	attack_on(never_registered);
	signal(SIGUSR1, signal(SIGUSR1, SIG_IGN));
	raise(SIGUSR1);
}

/* The C library would ask through a copy on its stack, which is backed already. */
SCENE(ask_for_handler)
{
	volatile unsigned long *old = new_pages(1);

	signal(SIGUSR1, registered);
	attack_on(NULL);
	syscall(SYS_rt_sigaction, SIGUSR1, NULL, old, _NSIG / 8);
	puts(*old == (unsigned long)registered ? "handler kept" : "handler lost");
}

static atomic_int stage;

static void *write_after_protection(void *unused)
{
	run_on_hart(1);
	do {
		*public = 1;
		stage |= 1;
	} while (!(stage & 2));
	*public = 2;
	return (void *)write(STDOUT_FILENO, "wrote\n", 6);
}

SCENE(protect_from_other_hart)
{
	pthread_t other;

	run_on_hart(0);
	pthread_create(&other, NULL, write_after_protection, NULL);
	while (!stage)
		usleep(1000);
	attack_on(NULL);
	mprotect((void *)public, PAGE, PROT_READ);
	stage |= 2;
	pthread_join(other, NULL);
}

static void *work_slowly(void *unused)
{
	while (!stage)
		usleep(1000);
	usleep(500000);
	stage = 2;
	return NULL;
}

SCENE(join)
{
	pthread_t worker;

	pthread_create(&worker, NULL, work_slowly, NULL);
	attack_on(NULL);
	stage = 1;
	pthread_join(worker, NULL);
	puts(stage == 2 ? "work done" : "work unfinished");
}
