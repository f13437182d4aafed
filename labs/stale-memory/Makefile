# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G8-scrub
REPLACED := pool.c
PROGRAMS := start/ward.c guest/leave.c guest/harvest.c
MODULES := guest/hold.c

include ../common/lab.mk
