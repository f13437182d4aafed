# SPDX-License-Identifier: BSD-2-Clause
SODIUM := yes
PROGRAMS := guest/careless.c guest/courier.c guest/office.c

include ../common/lab.mk

$(GUEST)/careless: start/service.c
$(GUEST)/office: guest/caller.c guest/release.c
