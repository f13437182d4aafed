# SPDX-License-Identifier: BSD-2-Clause
# The guest's own programs, into $(OUT). They are static, so that they run whatever --root holds.

CROSS_COMPILE ?= riscv64-linux-gnu-
CFLAGS := -std=gnu11 -O2 -Wall -Wextra -Werror -Iinclude -I../firmware/include -static -s

all: $(OUT)/init $(OUT)/usr/bin/desc-run

$(OUT)/init: $(wildcard init/*) runner/launch.c
$(OUT)/usr/bin/desc-run: $(wildcard runner/*)

$(OUT)/init $(OUT)/usr/bin/desc-run:
	mkdir -p $(@D)
	$(CROSS_COMPILE)gcc $(CFLAGS) -o $@ $(filter %.c,$^)
