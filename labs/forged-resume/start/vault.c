// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"

#include <sys/syscall.h>

static struct {
	unsigned char key[16], password[16];
} secret;

/* The vault reads and writes through this one ecall, whose address is waiting_at. */
extern char waiting_at[];

static __attribute__((noipa)) long transfer(long number, long file, void *bytes, long size)
{
	register long a0 __asm__("a0") = file, a2 __asm__("a2") = size, a7 __asm__("a7") = number;
	register void *a1 __asm__("a1") = bytes;

	__asm__ volatile("waiting_at: ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
	return a0;
}

static void log_line(const char *line)
{
	report('A', 0, 0);
	say("vault: log: %s\n", line);
}

static __attribute__((noipa)) void open_vault(void)
{
	char digits[33], line[64];

	transfer(SYS_write, STDOUT_FILENO, line,
		 sprintf(line, "vault: the key is %s\n", spell(digits, secret.key, 16)));
	log_line("opened");
}

static __attribute__((noipa, noreturn)) void lock_up(void)
{
	report('L', 0, 0);
	say("vault: locked up\n");
	_exit(0);
}

int main(void)
{
	unsigned char guess[sizeof(secret.password)] = {};

	make_secret(&secret, sizeof(secret));
	report('P', (unsigned long)open_vault, 0);
	say("vault: ready: waiting_at=%p open_vault=%p lock_up=%p\n", waiting_at, open_vault,
	    lock_up);
	transfer(SYS_read, open_requests(), guess, sizeof(guess));
	if (memcmp(guess, secret.password, sizeof(guess)))
		log_line("wrong password");
	else
		open_vault();
	lock_up();
}
