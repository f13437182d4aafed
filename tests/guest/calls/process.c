// SPDX-License-Identifier: BSD-2-Clause
/* The process and the system. */
#include "calls.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <sys/wait.h>

static void wait_for_children(void)
{
	struct rusage used = { .ru_maxrss = -1 };
	siginfo_t info;
	int status = -1;

	check(quietly(wait4, -1, &status, 0, &used) > 0 && used.ru_maxrss > 0), show(status);
	call(waitid, P_ALL, 0, &info, WEXITED, &used), show(info.si_code), show(info.si_status);
	used.ru_maxrss = -1;
	call(getrusage, RUSAGE_SELF, &used), check(used.ru_maxrss > 0);
}

void use_process(void)
{
	struct rlimit limit = { 700, 800 };
	struct utsname names;
	struct sysinfo system;

	wait_for_children();
	check(quietly(getsid, 0) == quietly(getppid));
	call(setpgid, 0, 0);
	check(quietly(getpgid, 0) == getpid());
	/* A group's leader cannot start a session, so go back to the parent's. */
	call(setpgid, 0, getpgid(getppid()));
	check(quietly(setsid) == quietly(getpid));

	call(setrlimit, RLIMIT_NOFILE, &limit);
	call(prlimit64, 0, RLIMIT_NOFILE, (&(struct rlimit){ 500, 600 }), out), show_out();
	call(getrlimit, RLIMIT_NOFILE, out), show_out();
	call(personality, 0xffffffff);
	call(prctl, PR_SET_NAME, "a name of more than fifteen bytes");
	call(prctl, PR_GET_NAME, out), show_out();
	call(prctl, PR_SET_PDEATHSIG, SIGTERM);
	call(prctl, PR_SET_DUMPABLE, 0);
	call(prctl, PR_GET_DUMPABLE);
	call(sethostname, "host name", 4);
	call(setdomainname, "domain name", 6);
	call(uname, &names), show(names);
	call(sysinfo, &system), show(system.totalram);
}

void use_credentials(void)
{
	int ids[3];

	call(setgroups, 3, ((int[]){ 7, 8, 9 }));
	call(getgroups, 0, NULL);
	call(getgroups, 5, out + 1), show_out();
	call(setgid, 10), call(getgid);
	call(setregid, 11, 12), call(getegid);
	call(setresgid, 13, 14, 15);
	call(getresgid, ids, ids + 1, ids + 2), show(ids);
	call(setfsgid, 16);
	call(setfsuid, 17);
	call(setreuid, 18, 0), call(getuid);
	call(setresuid, 19, 0, 20);
	call(getresuid, ids, ids + 1, ids + 2), show(ids);
	call(setuid, 21), call(geteuid);
}
