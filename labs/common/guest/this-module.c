// SPDX-License-Identifier: GPL-2.0-only
/* What makes an object file a module. Kbuild would write and compile it for each student anew. */
#define INCLUDE_VERMAGIC

#include <linux/module.h>
#include <linux/vermagic.h>

/* A module may have neither. */
int __weak init_module(void);
void __weak cleanup_module(void);

MODULE_INFO(name, KBUILD_MODNAME);
MODULE_INFO(vermagic, VERMAGIC_STRING);

struct module __this_module __section(".gnu.linkonce.this_module") = {
	.name = KBUILD_MODNAME,
	.init = init_module,
	.exit = cleanup_module,
};
