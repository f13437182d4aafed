# SPDX-License-Identifier: BSD-2-Clause
PROGRAMS := guest/referee.c guest/clerk.c
MODULES := guest/mystery.c

include ../common/lab.mk
