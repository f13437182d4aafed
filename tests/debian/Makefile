# SPDX-License-Identifier: BSD-2-Clause
# $(OUT)/root: the tree of Debian's packages in PACKAGES, and our dynamically linked test programs.

CC := $(CROSS_COMPILE)gcc
CXX := $(CROSS_COMPILE)g++
FLAGS := -O2 -Wall -Wextra -Werror -Wno-unused-parameter -D_GNU_SOURCE -I../guest/programs -I../../firmware/include
ROOT := $(OUT)/root
BIN := $(ROOT)/test

all: $(addprefix $(BIN)/,exceptions openmp server attested attested-fixed plugin.so evil-plugin.so) $(ROOT)/analyst

$(BIN):
	cp -al $(PACKAGES) $(ROOT)
	mkdir $@

$(BIN)/%: %.c | $(BIN)
	$(CC) $(FLAGS) -fopenmp -Wl,--as-needed -o $@ $<

$(BIN)/%: %.cpp | $(BIN)
	$(CXX) $(FLAGS) -o $@ $<

$(BIN)/attested-fixed: attested.c | $(BIN)
	$(CC) $(FLAGS) -no-pie -o $@ $<

$(BIN)/plugin.so $(BIN)/evil-plugin.so: $(BIN)/%plugin.so: plugin.c | $(BIN)
	$(CC) $(FLAGS) -shared -fPIC -Wl,--build-id=none -DANSWER=$(if $*,666,555) -o $@ $<

$(ROOT)/analyst: | $(BIN)
	$(MAKE) -C ../../examples/data-provider ROOT=$(ROOT)
