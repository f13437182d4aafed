# SPDX-License-Identifier: GPL-2.0-only
ccflags-y := -g -Werror
obj-y := board.o copy.o denial.o device.o disk.o enclave.o extent.o hooks.o launch.o link.o load.o \
	 mapping.o memory-calls.o meter.o pool.o syscall.o thread.o
