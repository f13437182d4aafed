# SPDX-License-Identifier: BSD-2-Clause
PROGRAMS := start/relay.c
MODULES := guest/responder.c

include ../common/lab.mk
