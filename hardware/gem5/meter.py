# SPDX-License-Identifier: BSD-2-Clause
"""Counts instructions by mode, and cycles, and those of them that go into loading files.

gem5 24 counts all modes together. So from the first reading on, it logs each instruction outside
U-mode, and the instruction's address tells the kernel from the firmware.
"""

import os
from typing import Any

import m5
from layout import TICKS_PER_CYCLE

LOG_FLAGS = ("ExecEnable", "ExecKernel", "ExecMacro", "FmtTicksOff")
# How the log starts an address of each.
KERNEL, FIRMWARE = b": 0xffffff", b": 0x80"


class Meter:
    def __init__(self, cpus: list[Any]) -> None:
        self.cpus = cpus
        self.loading_instructions = 0
        self.loading_cycles = 0
        self.supervisor = 0
        self.machine = 0
        self.log: int | None = None
        self.logged = 0

    def start_log(self) -> None:
        self.log = os.memfd_create("instructions")
        m5.trace.output(f"/proc/self/fd/{self.log}")
        for flag in LOG_FLAGS:
            m5.debug.flags[flag].enable()

    def read_log(self) -> None:
        if self.log is None:
            return
        lines = os.pread(self.log, max(0, os.fstat(self.log).st_size - self.logged), self.logged)
        self.logged += len(lines)
        # gem5 writes on where it was, so what has been read becomes a hole.
        os.ftruncate(self.log, 0)
        self.supervisor += lines.count(KERNEL)
        self.machine += lines.count(FIRMWARE)

    def instructions(self) -> int:
        return sum(cpu.totalInsts() for cpu in self.cpus)

    def loading(self, hart: int, begins: bool) -> None:
        sign = -1 if begins else 1
        self.loading_instructions += sign * self.cpus[hart].totalInsts()
        self.loading_cycles += sign * (m5.curTick() // TICKS_PER_CYCLE)

    def reading(self) -> bytes:
        """As /proc/desc-meter has it on QEMU, and then the cycles."""
        if self.log is None:
            self.start_log()
        user = self.instructions() - self.supervisor - self.machine
        instructions = (user, self.supervisor, self.machine, self.loading_instructions)
        cycles = (m5.curTick() // TICKS_PER_CYCLE, self.loading_cycles)
        return b"%d %d %d %d %d %d\n" % (*instructions, *cycles)
