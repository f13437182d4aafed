# SPDX-License-Identifier: BSD-2-Clause
# The device has the solution's rule, to compare the student's with. The guest never sees it.
DEVICE := $(wildcard device/*.c) solution/wakeup.c

include ../common/lab.mk
