# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G11-console
REPLACED := linux-traps.c
PROGRAMS := start/registry.c guest/probe.c
MODULES := guest/ask.c

include ../common/lab.mk
