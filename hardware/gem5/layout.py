# SPDX-License-Identifier: BSD-2-Clause
"""Where things are on the board, and the numbers that it shares with the guest."""

import re
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20

BOOT_ROM = 0x1000
CLINT = 0x200_0000
PLIC = 0xC00_0000
UART = 0x1000_0000
TRACE_PORT = 0x1020_0000
METER = 0x1020_1000
LINK = 0x1020_2000
FIRMWARE = 0x8000_0000
KERNEL = 0x8020_0000
INITRD = 0x8100_0000
# Of any size up to the most, so that one checkpoint serves every --root.
DISK = 0x10_0000_0000
DISK_SIZE = 64 << 30

# At this clock a cycle is a nanosecond, which is the unit of an event's time.
CLOCK = "1GHz"
TICKS_PER_CYCLE = 1000
TIMER_HZ = 1_000_000

# The build puts the guest's own headers beside this file.
DEFINED = {
    name: int(value, 0)
    for header in Path(__file__).parent.glob("*.h")
    for name, value in re.findall(
        r"^#define (\w+) (0x[\da-f]+|\d+)(?:UL)?\b", header.read_text(), re.MULTILINE
    )
}


@dataclass
class Memory:
    """Linux's half, and the pool above it."""

    half: int

    @property
    def pool(self) -> int:
        return FIRMWARE + self.half

    @property
    def device_tree(self) -> int:
        return self.pool - 2 * MIB
