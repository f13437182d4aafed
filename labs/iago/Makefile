# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G7-overlap
REPLACED := memory-calls.c
PROGRAMS := start/reception.c guest/probe.c
MODULES := guest/lie.c

include ../common/lab.mk
