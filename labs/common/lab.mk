# SPDX-License-Identifier: BSD-2-Clause
# Builds into $(OUT) all of a lab that does not depend on the student. A lab's Makefile sets:
#
#   WEAKENED    the defences that the attack half's firmware lacks; NAME.inc here takes one's place
#   REPLACED    the Manager's source file that the student writes, if any
#   PROGRAMS    sources of programs for the guest's /lab
#   MODULES     sources of kernel modules for the guest's /lab

TOP := $(abspath ../..)
CC := $(CROSS_COMPILE)gcc
GUEST := $(OUT)/root/lab
INCLUDES := -I$(TOP)/labs/common/given -I$(TOP)/labs/common/guest -I$(CURDIR)/start
MODULES += ../common/guest/watchdog.c

vpath %.c $(dir $(PROGRAMS))

.PHONY: all modules weakened firmware-kit
all: modules weakened $(if $(REPLACED),firmware-kit) $(OUT)/checks.mjs $(addprefix $(GUEST)/,$(basename $(notdir $(PROGRAMS))))

$(GUEST):
	mkdir -p $@

$(GUEST)/%: %.c | $(GUEST)
	$(CC) -std=gnu11 -O2 -Wall -Wextra -Werror $(INCLUDES) -static -s -pthread -o $@ $<

modules: | $(GUEST)
	mkdir $(OUT)/modules
	cp $(MODULES) $(OUT)/modules
	printf '%s\n' 'obj-m := $(notdir $(MODULES:.c=.o))' 'ccflags-y := -Werror $(INCLUDES)' >$(OUT)/modules/Kbuild
	$(MAKE) -C $(KIT)/linux/headers ARCH=riscv M=$(OUT)/modules modules
	mv $(OUT)/modules/*.ko $(GUEST)
	rm -r $(OUT)/modules

weakened:
	mkdir $(OUT)/weakened
	for name in $(WEAKENED); do $(TOP)/firmware/weaken $$name $(OUT)/weakened $$name.inc || exit; done
	$(MAKE) -C $(TOP)/firmware OUT=$(OUT)/weakened LIBRARIES=$(KIT)/libraries BASE=$(KIT)/firmware

# All that a student's compiler sees of the Manager: its headers, and the objects of its other files.
firmware-kit:
	mkdir -p $(OUT)/firmware-kit/base
	cd $(TOP) && cp --parents firmware/Makefile $(OUT)/firmware-kit
	cd $(TOP)/firmware && cp --parents $$($(CC) -MM -Iinclude -I../hardware/include -I../trace/include \
		-isystem $(KIT)/libraries/include -include autoconf.h manager/$(REPLACED) | grep -o '\S*\.h\b') \
		$(OUT)/firmware-kit/firmware
	cp $(KIT)/firmware/*.o $(KIT)/firmware/*.inc $(OUT)/firmware-kit/base
	rm $(OUT)/firmware-kit/base/$(REPLACED).o

$(OUT)/checks.mjs:
	$(TOP)/node_modules/.bin/esbuild checks/index.ts --bundle --platform=node --format=esm --outfile=$@
