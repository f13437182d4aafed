# SPDX-License-Identifier: BSD-2-Clause
PROGRAMS := start/clinic.c guest/careless.c guest/conductor.c guest/job.c guest/pass-turn.c
DEVICE := device/ports.c device/dmpu.c device/mailbox.c device/link.c

include ../common/lab.mk
