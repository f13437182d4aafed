# SPDX-License-Identifier: BSD-2-Clause
# Builds into $(OUT) all of a lab that does not depend on the student. A lab's Makefile sets:
#
#   WEAKENED    the defences that the attack half's firmware lacks; NAME.inc here takes one's place
#   REPLACED    the Manager's source file that the student writes, if any
#   PROGRAMS    sources of programs for the guest's /lab
#   MODULES     sources of kernel modules for the guest's /lab
#   SODIUM      yes, if its programs and the student's use libsodium
#   DEVICE      sources of the lab's own device, as in hardware/include/desc/lab-device.h

# All that a student's compiler sees of the lab. recipes/ knows this folder as lab/.
SHOWN := $(OUT)/shown
CHECKS := checks/index.ts
INCLUDES := -I$(CURDIR)/start -I$(CURDIR)/guest -isystem $(SHOWN)/given
LIBRARY := $(SHOWN)/library.a

include ../common/guest.mk

MODULE_NAMES := $(basename $(shell node -p 'Object.values(require("./lab.json").halves) \
	.filter(({ kind }) => kind === "module").map(({ file }) => file).join(" ")'))
FIRMWARE := $(MAKE) -s -C $(TOP)/firmware BASE=$(KIT)/firmware

.PHONY: given victims module-parts weakened firmware-parts
all: given $(LIBRARY) module-parts weakened $(if $(REPLACED),firmware-parts) $(if $(DEVICE),$(OUT)/device.so)

# For Buildroot's image: the programs that students are shown.
victims: $(patsubst start/%.c,$(GUEST)/%,$(filter start/%,$(PROGRAMS)))

given:
	mkdir -p $(SHOWN)/given
	cp -r ../common/recipes $(SHOWN)
	cp -r --no-preserve=mode ../common/given/. start/*.[ch] $(TOP)/firmware/include/desc $(SHOWN)/given
	cp $(TOP)/hardware/include/desc/note.h $(SHOWN)/given/desc

$(OUT)/device.so: $(DEVICE)
	gcc -std=gnu11 -O2 -Wall -Wextra -Werror -shared -fPIC -s -Istart -I$(TOP)/hardware/include -o $@ $^

# Buildroot brings its own source. Otherwise the labs share one build.
$(LIBRARY): given
ifndef SODIUM
	$(CROSS_COMPILE)ar rc $@
else ifdef SODIUM_SOURCE
	../common/build-sodium $(SHOWN) $(SODIUM_SOURCE)
else
	built=$$($(MAKE) -s --no-print-directory -C $(TOP) where-sodium) && $(MAKE) -s -C $(TOP) $$built && cp -r $$built/. $(SHOWN)
endif

module-parts: $(OUT)/module.flags given
	cp $< $(SHOWN)
	ln -s $(KIT)/linux/headers $(OUT)/linux
	cd $(OUT) && for name in $(MODULE_NAMES); do $(CC) @$< -Werror -DKBUILD_MODNAME=\"$$name\" \
		-c -o $(SHOWN)/$$name.module.o $(TOP)/labs/common/guest/this-module.c || exit; done
	rm $(OUT)/linux

weakened:
	mkdir $(OUT)/weakened
	for name in $(WEAKENED); do $(TOP)/firmware/weaken $$name $(OUT)/weakened $$name.inc || exit; done
	+$(FIRMWARE) OUT=$(OUT)/weakened LIBRARIES=$(KIT)/libraries
	mv $(OUT)/weakened/firmware.bin $(OUT)/weakened.bin
	rm -r $(OUT)/weakened

# Of the Manager, that is the headers which the student's file needs, and its other files, compiled.
firmware-parts: given
	cd $(TOP)/firmware && cp --no-preserve=mode --parents $$($(CC) -MM -Iinclude -I../hardware/include \
		-I../trace/include -isystem $(KIT)/libraries/include -include autoconf.h manager/$(REPLACED) | \
		grep -o '\S*\.h\b') $$(mkdir $(SHOWN)/firmware && echo $(SHOWN)/firmware)
	cp $(KIT)/firmware/*.inc $(SHOWN)
	+$(FIRMWARE) OUT=$(SHOWN) WITHOUT=$(REPLACED) $(SHOWN)/rest.o
	+$(FIRMWARE) OUT=$(SHOWN) HERE=lab/firmware BASE=lab LIBRARIES=libraries flags
