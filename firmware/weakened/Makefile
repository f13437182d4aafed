# SPDX-License-Identifier: BSD-2-Clause
# Builds $(OUT)/DEFENCE/firmware.bin for each defence: the Manager in BASE, without that one.

all: $(patsubst %,$(OUT)/%/firmware.bin,$(shell ../weaken))

$(OUT)/%/firmware.bin:
	../weaken $* $(@D)
	$(MAKE) -C .. OUT=$(@D)
