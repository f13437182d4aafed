# SPDX-License-Identifier: BSD-2-Clause
"""The guest's standard streams and control channel, each a descriptor of the host."""

import os
import select

from layout import DEFINED

CHANNEL_SPACING = 0x40


def write_all(fd: int, data: bytes) -> int:
    """The host's descriptors may be non-blocking, and are not ours to change."""
    left = memoryview(data)
    while left:
        select.select([], [fd], [])
        left = left[os.write(fd, left) :]
    return len(data)


class Link:
    def __init__(self, first_fd: int, deterministic: bool) -> None:
        self.first_fd = first_fd
        self.deterministic = deterministic
        self.awaited: set[int] = set()

    def receive(self, fd: int, most: int) -> bytes:
        """A deterministic run waits for all of it, so that the host's pace never shows."""
        data = b""
        while len(data) < most:
            select.select([fd], [], [])
            more = os.read(fd, most - len(data))
            data += more
            if not more or not self.deterministic:
                break
        return data

    def access(self, offset: int, count: int, data: bytes) -> int | bytes:
        channel, register = divmod(offset, CHANNEL_SPACING)
        fd = self.first_fd + channel
        try:
            if register == DEFINED["LINK_SEND"]:
                return write_all(fd, data)
            if register == DEFINED["LINK_RECEIVE"]:
                return self.receive(fd, min(count, DEFINED["DOORBELL_MOST"]))
        except OSError:
            return -1
        if self.deterministic or select.select([fd], [], [], 0)[0]:
            return 1
        self.awaited.add(fd)
        return 0

    def idle(self, seconds: float) -> None:
        """Spares the host's processor while the guest has nothing to do."""
        if not self.deterministic:
            select.select(self.awaited, [], [], seconds)
        self.awaited.clear()
