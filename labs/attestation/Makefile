# SPDX-License-Identifier: BSD-2-Clause
WEAKENED := G12-needs-manifest
SODIUM := yes
PROGRAMS := start/analyst.c start/careless.c guest/courier.c
GUEST_FILES := $(OUT)/root/lab/analyst.manifest $(OUT)/root/lab/verbose.manifest

include ../common/lab.mk

# The same program with an argument is another identity.
$(GUEST)/%.manifest: $(GUEST)/analyst
	$(TOP)/desc manifest --root $(OUT)/root --out $@ -- /lab/analyst $(if $(filter verbose,$*),--verbose) \
		>$(GUEST)/$*.identity
