# SPDX-License-Identifier: BSD-2-Clause
SODIUM := yes
PROGRAMS := guest/careless.c guest/courier.c guest/office.c

include ../common/lab.mk

$(GUEST)/careless: start/service.c
$(GUEST)/office: guest/caller.c guest/release.c

# Each of these has several sources.
$(GUEST)/careless $(GUEST)/office: $(GUEST)/%: guest/%.c $(LIBRARY) | $(GUEST)
	$(CC) -std=gnu11 -O2 -Wall -Wextra -Werror $(INCLUDES) -static -s -o $@ $(filter %.c,$^) $(LIBRARY)
