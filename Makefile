# SPDX-License-Identifier: BSD-2-Clause
# Every build, into a cache outside the checkout. ./desc runs this for you, through setup/provide.
# A folder's name holds a hash of its inputs, so a folder that exists is up to date.

ifndef DESC_CACHE
$(error Run ./desc build)
endif
export CROSS_COMPILE := riscv64-linux-gnu-

# $(call folder,NAME,INPUTS,FOLDERS THAT IT IS BUILT FROM)
folder = $(DESC_CACHE)/built/$(1)-$(shell { echo $(notdir $(3)); find $(2) -type f ! -name '*.md' \
	! -name '*.test.ts' -print0 | LC_ALL=C sort -z | xargs -0 sha1sum; } | sha1sum | cut -c 1-16)

SOURCES := $(DESC_CACHE)/sources
SHARED := hardware/include firmware/include

qemu := $(call folder,qemu,hardware/qemu/src hardware/qemu/patches hardware/qemu/build \
	hardware/include trace/include)
linux := $(call folder,linux,kernel/driver kernel/patches kernel/arch kernel/include kernel/build \
	kernel/grafts kernel/install-headers buildroot-external/board/desc/linux.config $(SHARED))
libraries := $(call folder,opensbi,firmware/opensbi.config firmware/build-libraries)
firmware := $(call folder,firmware,firmware/manager firmware/Makefile trace/include $(SHARED),$(libraries))
rootfs := $(call folder,rootfs,kernel/init kernel/runner kernel/include kernel/Makefile setup/rootfs \
	buildroot-external/board/desc/rootfs-overlay buildroot-external/board/desc/post-build.sh \
	firmware/include)
# A Buildroot build's kernel and root files take the place of ours, for the labs and the tests.
ifdef DESC_IMAGE
image := $(DESC_CACHE)/built/image-$(shell cd "$$DESC_IMAGE" && cat Image rootfs.cpio | sha1sum | cut -c 1-16)
endif
booted-linux := $(or $(image),$(linux))
booted-rootfs := $(or $(image),$(rootfs))
confine := $(call folder,confine,backend/confine)
gem5 := $(call folder,gem5,hardware/gem5 hardware/include trace/include)
kit := $(call folder,kit,Makefile,$(qemu) $(booted-linux) $(firmware) $(booted-rootfs) $(confine) $(gem5))
host := $(call folder,host,backend/src trace/src visualizer/src $(wildcard labs/*/view) \
	setup/bundle.mjs npm-shrinkwrap.json)

# These are hashed only when they are asked for.
ifneq ($(findstring toolbox,$(MAKECMDGOALS)),)
toolbox := $(call folder,toolbox,setup/toolbox,$(kit))
endif
ifneq ($(findstring fixtures,$(MAKECMDGOALS)),)
fixtures := $(call folder,fixtures,tests/guest hardware/qemu/tests firmware/manager/syscall-table.def,$(booted-linux))
endif
ifneq ($(findstring debian,$(MAKECMDGOALS)),)
packages := $(call folder,packages,tests/debian/packages setup/root)
debian := $(call folder,debian,tests/debian tests/guest/programs/check.h examples firmware/include,$(packages))
endif
ifneq ($(findstring sodium,$(MAKECMDGOALS)),)
sodium := $(call folder,sodium,labs/common/build-sodium)
endif
servers := $(DESC_CACHE)/built/servers
ifneq ($(findstring fuzzer,$(MAKECMDGOALS)),)
fuzzer := $(call folder,fuzzer,firmware/tests,$(firmware))
endif
ifneq ($(findstring weakened,$(MAKECMDGOALS)),)
weakened := $(call folder,weakened,firmware/weakened firmware/weaken,$(firmware))
endif
CHECKS_USE := backend/src/grader backend/src/attestation trace/src/notes.ts
LABS := $(patsubst labs/%/lab.json,%,$(wildcard labs/*/lab.json))
$(foreach lab,$(LABS),$(if $(findstring lab-$(lab),$(MAKECMDGOALS)),$(eval lab-$(lab) := $(call folder,lab-$(lab), \
	labs/$(lab) labs/common $(CHECKS_USE) firmware/weakened firmware/weaken npm-shrinkwrap.json,$(kit)))))

where-%:
	echo $($*)

$(SOURCES)/%-source:
	setup/step $@ 'Fetching the source of $*' sh -c 'setup/debian source $* "$$OUT"'

$(SOURCES)/%-package:
	setup/step $@ 'Fetching $*' sh -c 'setup/debian binary $* "$$OUT"'

$(qemu): | $(SOURCES)/qemu-source $(SOURCES)/meson-package
	setup/step $@ 'Building QEMU' hardware/qemu/build $|

$(linux): | $(SOURCES)/linux-source
	setup/step $@ 'Building Linux' kernel/build $|

$(libraries): | $(SOURCES)/opensbi-source $(SOURCES)/libsodium-source
	setup/step $@ 'Building OpenSBI' firmware/build-libraries $|

$(firmware): | $(libraries)
	setup/step $@ 'Building the Enclave Manager' sh -c 'make -C firmware -j"$$(nproc)" LIBRARIES=$|'

$(rootfs): | $(SOURCES)/busybox-static-package
	setup/step $@ 'Building the root file system' setup/rootfs $|

$(confine):
	setup/step $@ "Building the sandbox" sh -c \
		'gcc -O2 -Wall -Wextra -Werror -static -s -o "$$OUT/confine" backend/confine/confine.c -lseccomp'

$(gem5):
	setup/step $@ "Building the boot ROM of gem5's board" sh -c \
		'cp hardware/gem5/*.py hardware/include/desc/*.h trace/include/desc/*.h "$$OUT" && \
		$(CROSS_COMPILE)gcc -nostdlib -static -Wl,-N,-Ttext=0x1000,--build-id=none,--no-warn-rwx-segments \
			-o "$$OUT/boot.elf" hardware/gem5/boot.S'

$(toolbox): | $(kit)
	setup/step $@ "Copying the compilers for the sandbox" setup/toolbox $|

$(image):
	setup/step $@ "Copying Buildroot's image" sh -c 'cd "$$DESC_IMAGE" && cp -r Image vmlinux headers rootfs.cpio "$$OUT"'

$(kit): | $(qemu) $(booted-linux) $(libraries) $(firmware) $(booted-rootfs) $(confine) $(gem5)
	setup/step $@ 'Putting the kit together' sh -c 'cd "$$OUT" && ln -s $(qemu) qemu && \
		ln -s $(booted-linux) linux && ln -s $(libraries) libraries && ln -s $(firmware) firmware && \
		ln -s $(booted-rootfs) rootfs && ln -s $(confine) confine && ln -s $(gem5) gem5'

$(host):
	setup/step $@ 'Building the command line and the page' sh -c 'setup/node-modules && node setup/bundle.mjs'

$(fixtures): | $(booted-linux)
	setup/step $@ 'Building the test programs' sh -c 'make -C tests/guest -j"$$(nproc)" LINUX=$|'

$(packages):
	setup/step $@ "Fetching Debian's programs for the tests" sh -c 'xargs setup/root "$$OUT" <tests/debian/packages'

$(debian): | $(packages)
	setup/step $@ 'Building the test programs that need libraries' sh -c 'make -C tests/debian -j"$$(nproc)" PACKAGES=$|'

$(sodium): | $(SOURCES)/libsodium-source
	setup/step $@ 'Building libsodium for the labs' sh -c 'labs/common/build-sodium "$$OUT" $|'

# Unpacked, as installing them would start both as services.
$(servers):
	setup/step $@ 'Fetching nginx and Redis for the tests' sh -c 'cd "$$OUT" && \
		apt-get download nginx redis-server redis-tools && for deb in *.deb; do dpkg -x $$deb .; done'

$(fuzzer): | $(libraries)
	setup/step $@ 'Building the fuzzer' sh -c 'make -C firmware/tests -j"$$(nproc)" LIBRARIES=$|'

$(weakened): | $(firmware)
	setup/step $@ 'Building a Manager without each defence' \
		sh -c 'make -C firmware/weakened -j"$$(nproc)" LIBRARIES=$(libraries) BASE=$|'

# The stem is the lab's id and then the hash.
$(DESC_CACHE)/built/lab-%: | $(kit)
	lab=$*; setup/step $@ "Building the lab $${lab%-*}" sh -c 'setup/node-modules && \
		make -C labs/"$$0" -j"$$(nproc)" KIT=$|' "$${lab%-*}"
