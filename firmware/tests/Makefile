# SPDX-License-Identifier: BSD-2-Clause
# The Manager's logic, built for the host: $(OUT)/fuzzer under sanitizers, and $(OUT)/proofs.i for CBMC.
# As in ../Makefile, a source file that lies in OUT takes the place of the one of its name.

ONLY_ON_A_HART := platform.c hart.c mode-switch.c linux-traps.c enforce-% pmp-% port.c trace.c crypto.c
REPLACED := $(wildcard $(OUT)/*.c)
SOURCES := $(filter-out $(addprefix ../manager/,$(ONLY_ON_A_HART) $(notdir $(REPLACED))),$(wildcard ../manager/*.c))

# The guest's own headers, so that call numbers and structures are riscv64's.
CPPFLAGS := -nostdinc -iquote ../manager -I../include -I../../hardware/include -I../../trace/include \
	-isystem $(LIBRARIES)/include -isystem /usr/riscv64-linux-gnu/include -D__riscv_xlen=64 \
	$(foreach name,memset memcmp strncmp strnlen,-Dsbi_$(name)=$(name))
CFLAGS := -std=gnu11 -O1 -g -Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers \
	-Wno-unknown-pragmas -Wno-missing-braces -ffreestanding -fno-strict-aliasing $(if $(REPLACED),-Wno-unused) \
	-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

EMITTERS := $(sort $(shell grep -o 'emit_\w*' ../manager/trace.h))

all: $(OUT)/fuzzer $(OUT)/proofs.i

# A small table, so that it often fills.
$(OUT)/fuzzer:
	clang-19 $(CPPFLAGS) -DMAX_REGIONS=20 $(CFLAGS) -o $@ $(SOURCES) $(REPLACED) fuzzer.c model.c \
		-Wl,--wrap=pool_claim,--wrap=pool_release $(EMITTERS:%=-Wl,--defsym=%=never_called) -lsodium

$(OUT)/proofs.i:
	gcc -E $(CPPFLAGS) -DMAX_REGIONS=3 -o $@ proofs.c
