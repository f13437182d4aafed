# SPDX-License-Identifier: BSD-2-Clause
PROGRAMS := start/screening.c
MODULES := guest/watch.c

include ../common/lab.mk
