// SPDX-License-Identifier: BSD-2-Clause
/*
 * Gives up all that a tool does not need to work on a student's code, and then becomes that tool.
 * It is C because Node.js cannot make these calls. backend/src/sandbox/ chooses the options.
 */
#define _GNU_SOURCE

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#define NOBODY 65534
/* The kernel counts all of a user's threads, so the limit is this many more than the host has. */
#define MORE_THREADS 1024

/* Every right of Landlock's first version, which is all that we rely on. */
#define ALL_RIGHTS ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)
#define RUN_FILE (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE)
#define WRITE_FOLDER                                                    \
	(LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | \
	 LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |    \
	 LANDLOCK_ACCESS_FS_REMOVE_FILE)

/* What reaches a network or another process, or changes a file in a way that Landlock lets by. */
static const char *const refused_calls[] = {
	"socket",
	"io_uring_setup",
	"ptrace",
	"process_vm_readv",
	"process_vm_writev",
	"kill",
	"tkill",
	"pidfd_open",
	"rt_sigqueueinfo",
	"rt_tgsigqueueinfo",
	"setsid",
	"setpgid",
	"unshare",
	"setns",
	"keyctl",
	"bpf",
	"symlink",
	"symlinkat",
	"truncate",
	"chmod",
	"fchmod",
	"fchmodat",
	"fchmodat2",
	"chown",
	"fchown",
	"lchown",
	"fchownat",
	"utime",
	"utimes",
	"futimesat",
	"utimensat",
	"setxattr",
	"lsetxattr",
	"fsetxattr",
	"removexattr",
	"lremovexattr",
	"fremovexattr",
	"setpriority",
	"perf_event_open",
};

static int ruleset = -1;

static void must(long result, const char *what)
{
	if (result < 0)
		err(125, "%s", what);
}

static void limit(int resource, rlim_t most)
{
	struct rlimit now;

	must(getrlimit(resource, &now), "getrlimit");
	if (most < now.rlim_max)
		/* One more, so that running out of time is SIGXCPU and not SIGKILL. */
		must(setrlimit(resource, &(struct rlimit){ most, most + 1 }), "setrlimit");
}

static void allow(const char *path, bool writable)
{
	struct landlock_ruleset_attr all = { .handled_access_fs = ALL_RIGHTS };
	struct landlock_path_beneath_attr rule = { RUN_FILE, open(path, O_PATH | O_CLOEXEC) };
	struct stat status;

	if (ruleset < 0)
		must(ruleset = syscall(SYS_landlock_create_ruleset, &all, sizeof(all), 0),
		     "Landlock");
	must(rule.parent_fd, path);
	must(fstat(rule.parent_fd, &status), path);
	if (S_ISDIR(status.st_mode))
		rule.allowed_access |= writable ? WRITE_FOLDER : LANDLOCK_ACCESS_FS_READ_DIR;
	must(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0), path);
}

static void become_nobody_in(const char *root)
{
	must(chown(".", NOBODY, NOBODY), "chown");
	must(chroot(root), "chroot");
	must(setgroups(0, NULL), "setgroups");
	must(setgid(NOBODY), "setgid");
	must(setuid(NOBODY), "setuid");
}

static void refuse(scmp_filter_ctx filter, const char *name, int error,
		   const struct scmp_arg_cmp *when)
{
	int call = seccomp_syscall_resolve_name(name);

	if (call != __NR_SCMP_ERROR &&
	    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), call, when != NULL, when))
		errx(125, "seccomp cannot refuse %s", name);
}

static void filter_calls(bool may_fork)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	for (size_t i = 0; i < sizeof(refused_calls) / sizeof(*refused_calls); i++)
		refuse(filter, refused_calls[i], EPERM, NULL);
	refuse(filter, "tgkill", EPERM, &SCMP_A0(SCMP_CMP_NE, getpid()));
	refuse(filter, "prlimit64", EPERM, &SCMP_A0(SCMP_CMP_NE, 0));
	/* A filter cannot read its flags. The C library then uses clone. */
	refuse(filter, "clone3", ENOSYS, NULL);
	if (!may_fork) {
		refuse(filter, "clone", EPERM, &SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0));
		refuse(filter, "fork", EPERM, NULL);
		refuse(filter, "vfork", EPERM, NULL);
	}
	if (seccomp_load(filter))
		errx(125, "this kernel has no seccomp filters");
}

static void drop_privileges(void)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { 0 };

	must(syscall(SYS_capset, &header, none), "capset");
	must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
	if (ruleset >= 0)
		must(syscall(SYS_landlock_restrict_self, ruleset, 0), "Landlock");
}

int main(int argc, char *argv[])
{
	static const struct option options[] = {
		{ "cpu-seconds", required_argument, NULL, 'c' },
		{ "memory", required_argument, NULL, 'm' },
		{ "file-size", required_argument, NULL, 's' },
		{ "may-fork", no_argument, NULL, 'f' },
		{ "read", required_argument, NULL, 'r' }, /* with Landlock, these two alone */
		{ "write", required_argument, NULL, 'w' },
		{ "nobody-in", required_argument, NULL, 'n' }, /* a root that holds this folder */
		{ 0 }
	};
	pid_t parent = getppid();
	struct sysinfo host;
	bool may_fork = false;

	for (int option; (option = getopt_long(argc, argv, "+", options, NULL)) != -1;) {
		if (option == 'c' || option == 'm' || option == 's')
			limit(option == 'c' ? RLIMIT_CPU :
			      option == 'm' ? RLIMIT_AS :
					      RLIMIT_FSIZE,
			      strtoull(optarg, NULL, 10));
		else if (option == 'r' || option == 'w')
			allow(optarg, option == 'w');
		else if (option == 'n')
			become_nobody_in(optarg);
		else if (option == 'f')
			may_fork = true;
		else
			return 125;
	}
	if (optind == argc)
		errx(125, "give a program");

	must(sysinfo(&host), "sysinfo");
	limit(RLIMIT_NPROC, host.procs + MORE_THREADS);
	limit(RLIMIT_CORE, 0);
	/* After the change of user, which would clear it. */
	must(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
	if (getppid() != parent)
		return 125;
	drop_privileges();
	filter_calls(may_fork);
	execv(argv[optind], argv + optind);
	err(125, "%s", argv[optind]);
}
