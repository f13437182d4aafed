# SPDX-License-Identifier: BSD-2-Clause
"""Counts instructions and cycles, and those of them that go into loading files."""

from typing import Any

import m5
from layout import TICKS_PER_CYCLE


class Meter:
    def __init__(self, cpus: list[Any]) -> None:
        self.cpus = cpus
        self.loading_instructions = 0
        self.loading_cycles = 0

    def instructions(self) -> int:
        return sum(cpu.totalInsts() for cpu in self.cpus)

    def loading(self, hart: int, begins: bool) -> None:
        sign = -1 if begins else 1
        self.loading_instructions += sign * self.cpus[hart].totalInsts()
        self.loading_cycles += sign * (m5.curTick() // TICKS_PER_CYCLE)

    def reading(self) -> bytes:
        """As /proc/desc-meter has it, with three more. gem5 24 does not count by mode."""
        cycles = m5.curTick() // TICKS_PER_CYCLE
        counts = (self.loading_instructions, self.instructions(), cycles, self.loading_cycles)
        return b"0 0 0 %d %d %d %d\n" % counts
