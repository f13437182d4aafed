# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G6-binding
REPLACED := binding.c
PROGRAMS := start/clinic.c guest/probe.c guest/workout.c
MODULES := guest/tamper.c

include ../common/lab.mk
