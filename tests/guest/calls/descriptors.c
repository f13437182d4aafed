// SPDX-License-Identifier: BSD-2-Clause
/* Reading, writing, and the descriptors themselves. */
#include "calls.h"

#include <asm/ioctls.h>
#include <asm/termbits.h>
#include <linux/openat2.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

void read_and_write(void)
{
	int file = call(openat, AT_FDCWD, "data", O_RDWR | O_CREAT, 0640);
	int copy = call(openat, AT_FDCWD, "copy", O_RDWR | O_CREAT, 0640);
	int program = call(openat, AT_FDCWD, "/test/calls", O_RDONLY);
	struct iovec from[] = { { "alpha ", 6 }, { NULL, 0 }, { "beta gamma delta ", 17 } };
	struct iovec to[] = { { out + 40, 5 }, { out, 19 } };
	long offset = 2, copy_offset = 7;
	int pipes[2][2];

	call(write, file, "the quick brown fox jumps over ", 31);
	call(pwrite64, file, "QUICK", 5, 4);
	call(writev, file, from, 3);
	call(pwritev, file, from, 3, 60);
	call(pwritev2, file, from, 1, 0, 0, RWF_APPEND);
	call(lseek, file, 1, SEEK_SET);
	call(read, file, out, 37), show_out();
	call(pread64, file, out, 64, 50), show_out();
	call(readv, file, to, 2), show_out();
	call(preadv, file, to, 2, 3), show_out();
	call(preadv2, file, to, 2, 70, 0, 0), show_out();

	call(pipe2, pipes[0], 0), call(pipe2, pipes[1], O_CLOEXEC), show(pipes);
	call(sendfile, pipes[0][1], file, &offset, 9), show(offset);
	call(splice, file, &offset, pipes[0][1], NULL, 8, 0), show(offset);
	call(tee, pipes[0][0], pipes[1][1], 100, 0);
	call(splice, pipes[1][0], NULL, copy, &copy_offset, 100, 0), show(copy_offset);
	call(copy_file_range, file, &offset, copy, &copy_offset, 11, 0), show(offset),
		show(copy_offset);
	call(read, copy, out, 64), show_out();

	call(readahead, program, 0, PAGE);
	call(fadvise64, program, 0, 0, POSIX_FADV_SEQUENTIAL);
	call(sync);
	call(syncfs, file);
	call(fsync, file);
	call(fdatasync, file);
	call(sync_file_range, file, 0, 0, SYNC_FILE_RANGE_WRITE);
	call(close_range, file, ~0U, 0);
}

static void use_locks(int file, int other)
{
	struct flock lock = { F_WRLCK, SEEK_SET, 3, 5 }, asked = { F_WRLCK, SEEK_SET, 0, 50 };

	call(flock, file, LOCK_EX);
	call(fcntl, file, F_OFD_SETLK, &lock);
	call(fcntl, file, F_OFD_SETLKW, &lock);
	call(fcntl, other, F_OFD_GETLK, &asked), shown("start", asked.l_start);
	asked = (struct flock){ F_RDLCK, SEEK_SET, 0, 50 };
	call(fcntl, other, F_GETLK, &asked), shown("length", asked.l_len);
	lock.l_start = 20;
	call(fcntl, file, F_SETLK, &lock);
	call(fcntl, file, F_SETLKW, &lock);
}

void use_descriptors(void)
{
	int file = call(openat2, AT_FDCWD, "data", &(struct open_how){ .flags = O_RDWR },
			sizeof(struct open_how));
	int memory = call(memfd_create, "a name", MFD_ALLOW_SEALING), pipe_ends[2];

	use_locks(file, open("data", O_RDWR));
	call(close, call(dup, file));
	call(dup3, file, 40, O_CLOEXEC);
	call(fcntl, 40, F_GETFD);
	call(fcntl, 40, F_SETFD, 0);
	call(fcntl, file, F_SETFL, O_APPEND);
	call(fcntl, file, F_GETFL);
	call(fcntl, file, F_DUPFD, 50);
	call(fcntl, file, F_DUPFD_CLOEXEC, 50);
	call(fcntl, file, F_SETOWN, getpid());
	call(fcntl, memory, F_ADD_SEALS, F_SEAL_GROW);
	call(fcntl, memory, F_GET_SEALS);
	call(pipe2, pipe_ends, 0);
	call(fcntl, pipe_ends[0], F_SETPIPE_SZ, 2 * PAGE);
	call(fcntl, pipe_ends[0], F_GETPIPE_SZ);
	call(ioctl, file, FIONREAD, out + 1), show_out();
	call(ioctl, pipe_ends[0], FIONBIO, &(int){ 1 });
	call(ioctl, file, FIOCLEX), call(fcntl, file, F_GETFD);
	call(ioctl, file, FIONCLEX), call(fcntl, file, F_GETFD);
	call(close_range, file, ~0U, 0);
}

/* By now this process leads a session, so the terminal becomes its own. */
void use_terminal(void)
{
	static const long setters[] = { TCSETS, TCSETSW, TCSETSF },
			  setters2[] = { TCSETS2, TCSETSW2, TCSETSF2 };
	int outer = call(openat, AT_FDCWD, "/dev/ptmx", O_RDWR), inner, number, group;
	struct termios2 settings;

	signal(SIGHUP, SIG_IGN);
	call(ioctl, outer, TIOCSPTLCK, &(int){ 0 });
	call(ioctl, outer, TIOCGPTN, &number), show(number);
	inner = call(openat, AT_FDCWD, "/dev/pts/0", O_RDWR);
	call(ioctl, inner, TCGETS2, &settings), show(settings);
	for (int i = 0; i < 3; i++) {
		settings.c_cc[VMIN]++;
		call(ioctl, inner, setters[i], &settings);
		call(ioctl, inner, TCGETS, out), show_out();
		settings.c_cc[VTIME]++;
		call(ioctl, inner, setters2[i], &settings);
		call(ioctl, inner, TCGETS2, out), show_out();
	}
	call(ioctl, inner, TCFLSH, TCIOFLUSH);
	call(ioctl, inner, TCSBRK, 1);
	call(ioctl, inner, TCXONC, TCOON);
	call(ioctl, inner, TIOCSWINSZ, (&(struct winsize){ 31, 97, 5, 6 }));
	call(ioctl, outer, TIOCGWINSZ, out), show_out();
	call(ioctl, inner, TIOCGPGRP, &group), check(group == getpid());
	call(ioctl, inner, TIOCSPGRP, &group);
	call(close_range, outer, ~0U, 0);
}
