# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G3-resume-pc
REPLACED := thread.c
PROGRAMS := start/vault.c guest/probe.c
MODULES := guest/forge.c

include ../common/lab.mk
