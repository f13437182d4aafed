/* SPDX-License-Identifier: GPL-2.0-only WITH Linux-syscall-note */
/* What programs ask of the driver. */
#ifndef DESC_IOCTL_H
#define DESC_IOCTL_H

#include <linux/ioctl.h>

#define DESC_DEVICE "/dev/desc"

struct desc_exec {
	const char *path;
	char *const *argv, *const *envp;
	const void *manifest;
	unsigned long manifest_size; /* 0 for an enclave with no identity */
};

/* As execve(), but the new program is an enclave. */
#define DESC_IOCTL_EXEC _IOW(0xde, 1, struct desc_exec)

#endif
