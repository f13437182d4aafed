# SPDX-License-Identifier: BSD-2-Clause
# make ROOT=DIR builds the analyst into a tree from ./desc root DIR libsodium-dev.

# The tree's libsodium wants the tree's C library, which is newer than the cross compiler's.
$(ROOT)/analyst: analyst.c
	riscv64-linux-gnu-gcc -O2 -Wall -Wextra -Werror -I../../firmware/include -idirafter $(ROOT)/usr/include \
		-o $@ $< $(ROOT)/usr/lib/riscv64-linux-gnu/libsodium.so -Wl,--allow-shlib-undefined
