# SPDX-License-Identifier: BSD-2-Clause
SODIUM := yes
PROGRAMS := start/pharmacy.c guest/examiner.c
MODULES := guest/locate.c
DEVICE := device/node.c device/bus.c device/controller.c

include ../common/lab.mk
