# SPDX-License-Identifier: BSD-2-Clause
# What the tests run in the guest. $(OUT)/root is a --root tree.

TOP := ../..
CC := $(CROSS_COMPILE)gcc
CFLAGS := -std=gnu11 -O2 -Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers \
	-D_GNU_SOURCE -static -s
BIN := $(OUT)/root/test

all: $(patsubst programs/%.c,$(BIN)/%,$(wildcard programs/*.c)) $(BIN)/victim $(BIN)/hostile.ko \
	$(OUT)/match-rules.bin

# A folder that needs rules of its own adds its targets to "all".
include $(wildcard */rules.mk)

$(BIN):
	mkdir -p $@

$(BIN)/%: programs/%.c | $(BIN)
	$(CC) $(CFLAGS) -o $@ $< -lm

$(BIN)/victim: $(wildcard victim/*.c) | $(BIN)
	$(CC) $(CFLAGS) -o $@ $^ -lm

# Kbuild writes beside its sources.
$(BIN)/hostile.ko: | $(BIN)
	cp -r hostile $(OUT)/hostile && cp hints.h $(OUT)
	$(MAKE) -C $(LINUX)/headers ARCH=riscv M=$(OUT)/hostile modules
	cp $(OUT)/hostile/hostile.ko $@ && rm -r $(OUT)/hostile $(OUT)/hints.h

$(OUT)/match-rules.bin: $(wildcard $(TOP)/hardware/qemu/tests/*.[cS])
	$(CC) $(CFLAGS) -I$(TOP)/hardware/include -ffreestanding -nostdlib -fno-pie -no-pie -mcmodel=medany \
		-mno-relax -Wl,-T,$(TOP)/hardware/qemu/tests/link.ld,--build-id=none -o $@.elf $^
	$(CROSS_COMPILE)objcopy -O binary $@.elf $@
