# SPDX-License-Identifier: BSD-2-Clause
"""gem5's script for a DESC machine. backend/src/machine/gem5.ts gives the options."""

import os
import struct
from argparse import ArgumentParser, Namespace

import board
import layout
import m5
from _m5 import core
from layout import DEFINED
from link import Link
from m5.objects import Root
from meter import Meter
from trace_port import TracePort

# Between looks at the host, in the guest's time.
SLICE_SECONDS = 0.002
TICKS_PER_SECOND = 10**12
IDLE_INSTRUCTIONS = 20_000
DOORBELL = "m5_fail instruction encountered"


def parse_options() -> Namespace:
    parser = ArgumentParser(description=__doc__)
    for name in ("folder", "firmware", "kernel", "rootfs", "command-line", "checkpoint"):
        parser.add_argument(f"--{name}", required=True)
    for name in ("harts", "half", "parent", "request-fd", "link-fd", "trace-fd", "disk-fd"):
        parser.add_argument(f"--{name}", type=int)
    for name in ("save", "deterministic", "encrypt-memory"):
        parser.add_argument(f"--{name}", action="store_true")
    parser.add_argument("--cpu", choices=board.CPUS, default="fast")
    parser.add_argument("--board", choices=board.BOARDS, default="fu740")
    return parser.parse_args()


class Machine:
    """The host's side of desc/doorbell.h."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        # In memory, as each request rewrites its file.
        self.requests = [
            os.dup2(os.memfd_create("request"), options.request_fd + hart)
            for hart in range(options.harts)
        ]
        self.answers = os.memfd_create("answers")
        self.root = Root(
            full_system=True, system=board.build(options, f"/proc/self/fd/{self.answers}")
        )
        self.link = Link(options.link_fd, options.deterministic)
        self.port = TracePort(options.trace_fd)
        self.meter = Meter(self.root.system.cpu)

    def access(self, hart: int, address: int, value: int, data: bytes) -> int | bytes:
        page, offset = address & ~0xFFF, address & 0xFFF
        if address >= layout.DISK:
            return os.pread(self.options.disk_fd, value, address - layout.DISK).ljust(value, b"\0")
        if page == layout.LINK:
            return self.link.access(offset, value, data)
        if page == layout.TRACE_PORT:
            return self.port.access(hart, offset, value, data)
        if address == DEFINED["GEM5_MARK"]:
            return self.meter.reading()
        if page == layout.METER:
            self.meter.loading(hart, bool(value))
            return 0
        if address == DEFINED["GEM5_CHECKPOINT"]:
            m5.checkpoint(self.options.checkpoint)
        elif address != DEFINED["GEM5_STOP"]:
            raise ValueError(f"hart {hart} rang for {address:#x}, where there is no device")
        raise SystemExit(0)

    def serve(self, hart: int) -> None:
        most = DEFINED["DOORBELL_MOST"]
        request = os.pread(self.requests[hart], 16 + most, 0)
        address, value = struct.unpack_from("<QQ", request)
        answer = self.access(hart, address, value, request[16:])
        number, data = (len(answer), answer) if isinstance(answer, bytes) else (answer, b"")
        os.pwrite(self.answers, struct.pack("<q", number) + data, 2 * most * hart)

    def run(self) -> None:
        # It would log each slice, and warn of each CSR that OpenSBI probes.
        core.setLogLevel(core.LogLevel.FATAL)
        m5.instantiate(None if self.options.save else self.options.checkpoint)
        ticks = int(SLICE_SECONDS * TICKS_PER_SECOND)
        # No simulator outlives the command that started it.
        while os.getppid() == self.options.parent:
            before = self.meter.instructions()
            event = m5.simulate(ticks)
            self.meter.read_log()
            if event.getCause() == DOORBELL:
                self.serve(event.getCode())
            elif "limit reached" not in event.getCause():
                raise RuntimeError(event.getCause())
            elif self.meter.instructions() - before < IDLE_INSTRUCTIONS and not self.options.save:
                self.link.idle(SLICE_SECONDS)
            self.port.obey()


Machine(parse_options()).run()
