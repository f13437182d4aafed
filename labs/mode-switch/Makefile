# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G2-integer-registers G2-float-registers
REPLACED := trap.S
PROGRAMS := start/signer.c guest/probe.c
MODULES := guest/poison.c

include ../common/lab.mk
