# SPDX-License-Identifier: BSD-2-Clause
# Links the Enclave Manager with OpenSBI into $(OUT)/firmware.bin.
#
#   make OUT=DIR LIBRARIES=DIR                 LIBRARIES is what build-libraries made
#   make OUT=DIR LIBRARIES=DIR BASE=DIR        the build in BASE, with each source file that lies
#                                              in OUT compiled in the place of the one of its name
#
# ./weaken writes such a file with one defence cut out. No flag here weakens the firmware.

CROSS_COMPILE ?= riscv64-linux-gnu-
CC := $(CROSS_COMPILE)gcc

TARGET := -march=rv64imac_zicsr_zifencei -mabi=lp64 -mcmodel=medany -mstrict-align -fPIE
HERE := .
CPPFLAGS := -iquote $(HERE)/manager -iquote $(or $(BASE),$(OUT)) -I$(HERE)/include \
	-I$(HERE)/../hardware/include -I$(HERE)/../trace/include -isystem $(LIBRARIES)/include -include autoconf.h
CFLAGS := $(TARGET) -std=gnu11 -O2 -g -flto -Wall -Wextra -Werror -Wno-unused-parameter \
	-Wno-missing-field-initializers -ffreestanding -fno-stack-protector -fno-strict-aliasing \
	-fno-asynchronous-unwind-tables -fvisibility=hidden -ffunction-sections -fdata-sections
LDFLAGS := -nostdlib -Wl,-pie,--no-dynamic-linker,--gc-sections,--build-id=none \
	-Wl,--exclude-libs,ALL,--wrap=sbi_trap_handler,--wrap=sbi_fifo_dequeue \
	-Wl,--wrap=sbi_hart_pmp_configure -T $(LIBRARIES)/fw_dynamic.elf.ld
LDLIBS := $(LIBRARIES)/libsodium.a $(LIBRARIES)/libplatsbi.a

ifdef BASE
SOURCE_DIR := $(OUT)
# Cutting a defence out may leave its helpers with nothing to do.
CFLAGS += -Wno-unused
else
SOURCE_DIR := manager
endif

OBJECTS := $(patsubst $(SOURCE_DIR)/%,$(OUT)/%.o,$(wildcard $(SOURCE_DIR)/*.[cS]))
BASE_OBJECTS := $(filter-out $(addprefix %/,$(notdir $(OBJECTS))),$(if $(BASE),$(wildcard $(BASE)/*.o)))
NAMES := $(or $(BASE),$(OUT))/syscall-names.inc

$(OUT)/firmware.bin: $(OUT)/firmware.elf
	$(CROSS_COMPILE)objcopy -O binary $< $@

# Optimising takes most of a rebuild, so two cores share it. The code is the same on any host.
IN_HALVES := -flto=auto --param lto-partitions=2 --param lto-min-partition=1000

$(OUT)/firmware.elf: $(OBJECTS) $(BASE_OBJECTS)
	$(CC) $(CFLAGS) $(IN_HALVES) $(LDFLAGS) -o $@ $(LIBRARIES)/fw_dynamic.o $^ $(LDLIBS)

# For a lab: all of BASE but the file WITHOUT, optimised once, and how to add a student's file to it.
$(OUT)/rest.o: $(filter-out %/$(WITHOUT).o,$(BASE_OBJECTS))
	$(CC) $(CFLAGS) -r -nostdlib -flinker-output=nolto-rel -o $@ $^

flags:
	echo $(CPPFLAGS) $(CFLAGS) >$(OUT)/compile.flags
	echo $(TARGET) $(LDFLAGS) $(LDLIBS) >$(OUT)/link.flags

# Link-time optimisation would drop its loops' unrolling.
$(OUT)/base.c.o: CFLAGS += -fno-lto

$(OUT)/%.o: $(SOURCE_DIR)/% $(wildcard $(SOURCE_DIR)/*.h $(SOURCE_DIR)/*.def) | $(NAMES)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

# Debian 12's headers are older than riscv_hwprobe, which glibc now calls.
$(OUT)/syscall-names.inc:
	($(CC) -E -dM -include asm/unistd.h -include include/desc/attestation.h -x c /dev/null | \
		sed -n -E '/define __NR_(syscalls|arch_specific_syscall|riscv_hwprobe) /d; s/^#define __NR_(\w+) .*/[__NR_\1] = "\1",/p' && \
		echo '[258] = "riscv_hwprobe",') > $@
