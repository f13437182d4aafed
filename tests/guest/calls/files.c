// SPDX-License-Identifier: BSD-2-Clause
/* Files and folders. */
#include "calls.h"

#include <dirent.h>
#include <sys/stat.h>
#include <sys/vfs.h>

/* Its times and its inode are the same in each run. */
#define FIXED_FILE "/test/calls"

static void show_status(const char *path)
{
	struct stat status;

	call(newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW);
	printf("%s: %o, %d links, %d:%d, %ld bytes\n", path, status.st_mode, status.st_nlink,
	       status.st_uid, status.st_gid, status.st_size);
}

static void look_at_files(void)
{
	int fixed = open(FIXED_FILE, O_RDONLY), proc = open("/proc", O_RDONLY);
	struct statfs system = { 0 };
	struct statx extended;
	struct stat status;

	call(fstat, fixed, &status), show(status);
	call(newfstatat, AT_FDCWD, FIXED_FILE, &status, 0), show(status);
	call(statx, AT_FDCWD, FIXED_FILE, 0, STATX_BASIC_STATS, &extended), show(extended);
	call(statfs, "/dev/pts", &system), show(system);
	call(fstatfs, proc, &system), show(system);
	call(faccessat, AT_FDCWD, FIXED_FILE, X_OK);
	call(faccessat2, AT_FDCWD, FIXED_FILE, R_OK, AT_EACCESS);
}

static void list(int folder)
{
	char entries[1024] __attribute__((aligned(8)));
	long size = call(getdents64, folder, entries, sizeof(entries));

	for (char *next = entries; next < entries + size;
	     next += ((struct dirent64 *)next)->d_reclen)
		puts(((struct dirent64 *)next)->d_name);
}

void use_files(void)
{
	int here = open(".", O_RDONLY), file = open("data", O_RDWR);
	struct stat status;

	look_at_files();
	call(umask, 027);
	call(mkdirat, here, "folder", 0777), show_status("folder");
	call(mknodat, here, "fifo", S_IFIFO | 0666, 0), show_status("fifo");
	call(linkat, here, "data", here, "link", 0);
	call(symlinkat, "a rather long target", here, "symlink");
	call(readlinkat, here, "symlink", out, 13), show_out();
	call(renameat2, here, "link", here, "folder/moved", RENAME_NOREPLACE);
	call(unlinkat, here, "copy", 0);
	list(here);

	call(truncate, "data", 10), show_status("data");
	call(ftruncate, file, 20), show_status("data");
	call(fallocate, file, 0, 0, 5000), show_status("data");
	call(fchmod, file, 0604), call(fchown, file, 3, 4), show_status("data");
	call(fchmodat, here, "data", 0611), call(fchownat, here, "data", 5, 6, 0);
	show_status("folder/moved");
	call(utimensat, here, "data", ((struct timespec[]){ { 1, 2 }, { 3, 4 } }), 0);
	call(fstat, file, &status), show(status.st_atim), show(status.st_mtim);

	call(chdir, "/usr/lib");
	call(getcwd, out, 64), show_out();
	call(chroot, "/");
	call(fchdir, here);
	call(close_range, here, ~0U, 0);
}

void use_attributes(void)
{
	int file = open("data", O_RDWR);

	call(setxattr, "data", "trusted.one", "first", 5, 0);
	call(lsetxattr, "data", "trusted.two", "second", 6, 0);
	call(fsetxattr, file, "trusted.three", "third!!", 7, 0);
	call(getxattr, "data", "trusted.three", NULL, 0);
	call(getxattr, "data", "trusted.three", out, 64), show_out();
	call(lgetxattr, "data", "trusted.one", out, 64), show_out();
	call(fgetxattr, file, "trusted.two", out, 6), show_out();
	call(listxattr, "data", out, 64), show_out();
	call(removexattr, "data", "trusted.one");
	call(llistxattr, "data", out, 64), show_out();
	call(lremovexattr, "data", "trusted.two");
	call(flistxattr, file, out, 64), show_out();
	call(fremovexattr, file, "trusted.three");
	close(file);
}
