# SPDX-License-Identifier: BSD-2-Clause
"""The trace port, as hardware/qemu/src has it: secrets in, events out, and pausing."""

import os
import select
import struct

import m5
from layout import DEFINED, TICKS_PER_CYCLE
from link import write_all

HARDWARE, STAND_IN = 0, 2
RUN = 1 << DEFINED["TRACE_RUN_BIT"]


class TracePort:
    def __init__(self, fd: int | None) -> None:
        self.fd = fd
        self.codes_to_stop_at = 0
        self.secrets = bytes.fromhex(os.environ["DESC_SEED"] + os.environ["DESC_DEVICE_KEY"])

    def access(self, hart: int, offset: int, code: int, event: bytes) -> int:
        if offset == DEFINED["TRACE_PORT_LISTENING"]:
            return self.fd is not None
        if offset != DEFINED["TRACE_PORT_EMIT"]:
            at = offset - DEFINED["TRACE_PORT_SEED"]
            return int.from_bytes(self.secrets[at : at + 8], "little", signed=True)
        self.record(code, STAND_IN, hart, event)
        if self.codes_to_stop_at >> code & 1:
            self.pause()
        return 0

    def record(self, code: int, source: int, hart: int, event: bytes) -> None:
        time = m5.curTick() // TICKS_PER_CYCLE
        if self.fd is not None:
            header = struct.pack("<4B4xQ", code, source, hart, len(event) // 8, time)
            write_all(self.fd, header + event)

    def take_command(self, patience: float | None) -> bool:
        """Returns whether the machine is to run."""
        if self.fd is None or not select.select([self.fd], [], [], patience)[0]:
            return True
        command = os.read(self.fd, 8)
        if not command:
            raise EOFError("the trace's reader has gone")
        self.codes_to_stop_at = int.from_bytes(command, "little")
        return self.codes_to_stop_at >= RUN

    def pause(self) -> None:
        self.record(DEFINED["TRACE_NOTICE_STOPPED"], HARDWARE, 0, bytes(8))
        while not self.take_command(None):
            pass
        self.record(DEFINED["TRACE_NOTICE_RUNNING"], HARDWARE, 0, b"")

    def obey(self) -> None:
        if not self.take_command(0):
            self.pause()
