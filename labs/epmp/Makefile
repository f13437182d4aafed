# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G1-guard
REPLACED := enforce-epmp.c
PROGRAMS := start/archive.c guest/probe.c ../common/guest/pipes.c
MODULES := guest/pry.c ../common/guest/ignore.c ../common/guest/prod.c

include ../common/lab.mk
