# SPDX-License-Identifier: BSD-2-Clause
DEVICE := $(wildcard device/*.c)
GUEST_FILES := $(OUT)/root/lab/record

include ../common/lab.mk

$(GUEST)/record: guest/record.c $(wildcard start/programs/*.c) $(LIBRARY) | $(GUEST)
	$(CC) -std=gnu11 -O2 -Wall -Wextra -Werror -Istart -I$(TOP)/hardware/include -static -s -o $@ $^
