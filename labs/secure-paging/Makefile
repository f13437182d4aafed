# SPDX-License-Identifier: BSD-2-Clause
DEVICE := $(wildcard device/*.c)
PROGRAMS := guest/record.c

include ../common/lab.mk

$(GUEST)/record: $(wildcard start/programs/*.c)
