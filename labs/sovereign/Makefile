# SPDX-License-Identifier: BSD-2-Clause
SODIUM := yes
PROGRAMS := guest/measure.c guest/service.c guest/quoter.c guest/try-vetting.c guest/try-factory.c

include ../common/lab.mk
