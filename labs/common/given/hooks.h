/* SPDX-License-Identifier: GPL-2.0-only */
/* Makes a file into a kernel module that sits between Linux and its enclaves. */
#ifndef HOOKS_H
#define HOOKS_H

#include <asm/unistd.h>
#include <desc/kernel.h>
#include <linux/io.h>
#include <linux/module.h>
#include <linux/uaccess.h>

/* Takes the members of struct desc_hooks, as in HOOKS(.before_call = mine). */
#define HOOKS(...)                                                      \
	static int __init set_hooks(void)                               \
	{                                                               \
		static const struct desc_hooks hooks = { __VA_ARGS__ }; \
                                                                        \
		desc_set_hooks(&hooks);                                 \
		return 0;                                               \
	}                                                               \
	static void __exit clear_hooks(void)                            \
	{                                                               \
		desc_set_hooks(NULL);                                   \
	}                                                               \
	module_init(set_hooks);                                         \
	module_exit(clear_hooks);                                       \
	MODULE_DESCRIPTION("A hostile kernel");                         \
	MODULE_LICENSE("GPL")

/* A number that the lab gives the module as it is loaded, or later. */
#define PARAMETER(name)            \
	static unsigned long name; \
	module_param(name, ulong, 0600)

#endif
