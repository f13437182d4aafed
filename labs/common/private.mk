# SPDX-License-Identifier: BSD-2-Clause
# Builds a folder of private checks into $(OUT), which holds a copy of the lab's own root.

CHECKS := checks.ts
PROGRAMS := $(wildcard programs/*.c)
MODULES := $(wildcard modules/*.c)
INCLUDES := -I$(CURDIR) -I$(LAB)/start

include $(dir $(lastword $(MAKEFILE_LIST)))guest.mk
