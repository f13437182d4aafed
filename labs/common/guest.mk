# SPDX-License-Identifier: BSD-2-Clause
# Builds checks into $(OUT): checks.mjs from CHECKS, and root.erofs with PROGRAMS and MODULES in /lab.

TOP := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../..)
CC := $(CROSS_COMPILE)gcc
GUEST := $(OUT)/root/lab
INCLUDES += -I$(TOP)/labs/common/given -I$(TOP)/labs/common/guest -I$(TOP)/firmware/include \
	-I$(TOP)/hardware/include
# Debian's cross compiler falls back on the host's own headers, which another host may not have.
GUEST_HEADERS_ONLY := $(if $(filter riscv64-linux-gnu-,$(CROSS_COMPILE)),-isysroot /nonexistent)
GUEST_FILES += $(addprefix $(GUEST)/,$(basename $(notdir $(PROGRAMS))))

vpath %.c $(dir $(PROGRAMS))

.PHONY: all
all: $(OUT)/root.erofs $(OUT)/checks.mjs

$(GUEST):
	mkdir -p $@

# A lab's Makefile may give a program more sources, as prerequisites.
$(GUEST)/%: %.c $(LIBRARY) | $(GUEST)
	$(CC) -std=gnu11 -O2 -Wall -Wextra -Werror $(GUEST_HEADERS_ONLY) $(INCLUDES) -static -s -pthread \
		-o $@ $(filter %.c,$^) $(LIBRARY)

# Its by-product is the flags with which Kbuild compiled.
$(OUT)/module.flags: | $(GUEST)
	mkdir $(OUT)/modules
	cp $(MODULES) $(TOP)/labs/common/guest/watchdog.c $(OUT)/modules
	printf '%s\n' 'obj-m := $(notdir $(MODULES:.c=.o)) watchdog.o' 'ccflags-y := -Werror $(INCLUDES)' \
		>$(OUT)/modules/Kbuild
	$(MAKE) -C $(KIT)/linux/headers ARCH=riscv M=$(OUT)/modules modules
	mv $(OUT)/modules/*.ko $(GUEST)
	sed -n -E '1 { s|.* (-nostdinc .*) -Werror -I.* (-DMODULE .*) -DKBUILD_BASENAME.*|\1 \2|; s|\./|linux/|g; p }' \
		$(OUT)/modules/.watchdog.o.cmd >$@
	rm -r $(OUT)/modules

# QEMU maps whole pages of the host, whatever their size there.
$(OUT)/root.erofs: $(GUEST_FILES) $(OUT)/module.flags
	mkfs.erofs -d0 -x-1 -T0 --all-root $@ $(OUT)/root >/dev/null
	truncate -s %2M $@

$(OUT)/checks.mjs:
	node $(TOP)/labs/common/bundle-checks.mjs $(CHECKS) $@
