# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G5-exact-window G5-close-window
REPLACED := window.c
PROGRAMS := start/pharmacy.c ../common/guest/pipes.c
MODULES := ../common/guest/prod.c

include ../common/lab.mk
