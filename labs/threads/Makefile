# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G9-every-hart
REPLACED := hart.c
PROGRAMS := start/laboratory.c guest/probe.c ../common/guest/pipes.c
MODULES := ../common/guest/ignore.c ../common/guest/prod.c

include ../common/lab.mk
