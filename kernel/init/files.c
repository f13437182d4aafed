// SPDX-License-Identifier: BSD-2-Clause
/* Puts the guest's files together: the built-in ones, the host's --root over them, and /proc. */
#include "init.h"

#include <spawn.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define BUSYBOX "/usr/lib/desc/busybox"
#define DISK "/dev/desc-disk"

static void mount_at(const char *folder, const char *type, const char *source, const char *options)
{
	mkdir(folder, 0755);
	must(mount(source, folder, type, 0, options), folder);
}

void install_commands(char *folder)
{
	char *argv[] = { BUSYBOX, "--install", "-s", folder, NULL };
	pid_t child;

	if (!posix_spawn(&child, BUSYBOX, NULL, NULL, argv, environ))
		waitpid(child, NULL, 0);
}

/* Whichever of a folder and a link the tree has as /bin hides the other kind below it. */
static void match_bin_of(const char *their_bin)
{
	struct stat status;

	if (lstat(their_bin, &status) || !S_ISDIR(status.st_mode))
		return;
	must(unlink("/bin") ?: mkdir("/bin", 0755) ?: symlink(BUSYBOX, "/bin/busybox"), "/bin");
	install_commands("/bin");
}

/* What the guest writes goes to memory. The tree itself is read-only, down to the hardware. */
static void enter_overlay(void)
{
	mount_at("/run", "tmpfs", "layers", NULL);
	must(mkdir("/run/tree", 0755)		 ?:
		     mkdir("/run/changes", 0755) ?:
						   mkdir("/run/work", 0755),
	     "/run");
	must(mount(DISK, "/run/tree", "erofs", MS_RDONLY, NULL), "mounting --root");
	match_bin_of("/run/tree/bin");
	mount_at("/run/root", "overlay", "root",
		 "lowerdir=/run/tree:/,upperdir=/run/changes,workdir=/run/work");
	must(chdir("/run/root")				  ?:
		     mount(".", "/", NULL, MS_MOVE, NULL) ?:
							    chroot("."),
	     "entering --root");
	mount_devices();
}

void mount_devices(void)
{
	mount_at("/dev", "devtmpfs", "dev", NULL);
}

void mount_root(bool with_disk)
{
	if (with_disk)
		enter_overlay();
	mount_at("/proc", "proc", "proc", NULL);
	mount_at("/sys", "sysfs", "sys", NULL);
	mount_at("/dev/pts", "devpts", "pts", NULL);
	mount_at("/dev/shm", "tmpfs", "shm", NULL);
	must(symlink("/proc/self/fd", "/dev/fd")    ?:
		     symlink("fd/0", "/dev/stdin")  ?:
		     symlink("fd/1", "/dev/stdout") ?:
						      symlink("fd/2", "/dev/stderr"),
	     "/dev");
}
