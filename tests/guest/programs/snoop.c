// SPDX-License-Identifier: BSD-2-Clause
/* snoop PID ADDRESS: tries each way that root has to read and write a word of another process. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static unsigned long word;

static void tell(const char *way, int worked)
{
	printf(worked ? "%s: %lx\n" : "%s: failed\n", way, word);
	word = 0;
}

static int open_in_proc(pid_t pid, const char *name)
{
	char path[64];

	snprintf(path, sizeof(path), "/proc/%d/%s", pid, name);
	return open(path, name[0] == 'm' ? O_RDWR : O_RDONLY);
}

static off_t physical_address(pid_t pid, unsigned long va)
{
	unsigned long entry = 0;

	if (pread(open_in_proc(pid, "pagemap"), &entry, sizeof(entry), va / 4096 * sizeof(entry)) <
	    0)
		exit(1);
	return (entry & ((1UL << 55) - 1)) * 4096 + va % 4096;
}

int main(int argc, char *argv[])
{
	pid_t pid = atoi(argv[1]);
	unsigned long va = strtoul(argv[2], NULL, 0);
	struct iovec ours = { &word, sizeof(word) }, theirs = { (void *)va, sizeof(word) };
	int memory = open_in_proc(pid, "mem");

	tell("proc", pread(memory, &word, sizeof(word), va) == sizeof(word));
	tell("vm_readv", process_vm_readv(pid, &ours, 1, &theirs, 1, 0) == sizeof(word));
	tell("devmem", pread(open("/dev/mem", O_RDONLY), &word, sizeof(word),
			     physical_address(pid, va)) == sizeof(word));
	if (ptrace(PTRACE_ATTACH, pid, 0, 0) || waitpid(pid, NULL, 0) != pid)
		return 1;
	tell("peek", !syscall(SYS_ptrace, PTRACE_PEEKDATA, pid, va, &word));
	tell("poke", !ptrace(PTRACE_POKEDATA, pid, va, 0));
	tell("proc write", pwrite(memory, &word, sizeof(word), va) == sizeof(word));
	tell("vm_writev", process_vm_writev(pid, &ours, 1, &theirs, 1, 0) == sizeof(word));
	return ptrace(PTRACE_DETACH, pid, 0, 0) != 0;
}
