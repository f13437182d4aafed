# SPDX-License-Identifier: BSD-2-Clause
"""The board as the firmware and Linux are told of it."""

from typing import Any

import layout
from m5.util import fdthelper

UART_INTERRUPT = 10
PLIC_HANDLE = 100
SOFTWARE, TIMER, S_EXTERNAL, M_EXTERNAL = 3, 7, 9, 11
CELLS: dict[str, Any] = {"#address-cells": [2], "#size-cells": [2]}
CONTROLLER: dict[str, Any] = {"interrupt-controller": [], "#interrupt-cells": [1]}


def node(name: str, properties: dict[str, Any], *children: Any) -> Any:
    """A property is text, or a list of words."""
    made = fdthelper.FdtNode(name)
    for key, value in properties.items():
        if isinstance(value, str):
            made.append(fdthelper.FdtPropertyStrings(key, [value]))
        elif value:
            made.append(fdthelper.FdtPropertyWords(key, value))
        else:
            made.append(fdthelper.FdtProperty(key))
    for child in children:
        made.append(child)
    return made


def words(*numbers: int) -> list[int]:
    return [word for number in numbers for word in divmod(number, 1 << 32)]


def device(compatible: str, base: int, size: int, more: Any = None) -> Any:
    properties = {"compatible": compatible, "reg": words(base, size), **(more or {})}
    return node(f"{compatible.split(',')[-1]}@{base:x}", properties)


def hart(number: int) -> Any:
    controller = {"compatible": "riscv,cpu-intc", "phandle": [number + 1], **CONTROLLER}
    properties = {
        "device_type": "cpu",
        "compatible": "riscv",
        "reg": [number],
        "status": "okay",
        "mmu-type": "riscv,sv39",
        "riscv,isa": "rv64imafdc",
    }
    return node(f"cpu@{number}", properties, node("interrupt-controller", controller))


def devices(harts: int) -> list[Any]:
    def wired_to(*lines: int) -> dict[str, list[int]]:
        pairs = [(number + 1, line) for number in range(harts) for line in lines]
        return {"interrupts-extended": [word for pair in pairs for word in pair]}

    plic = {"phandle": [PLIC_HANDLE], "riscv,ndev": [UART_INTERRUPT], **CONTROLLER}
    uart = {
        "clock-frequency": [3686400],
        "interrupts-extended": [PLIC_HANDLE, UART_INTERRUPT],
    }
    return [
        device("riscv,clint0", layout.CLINT, 0xC000, wired_to(SOFTWARE, TIMER)),
        device("riscv,plic0", layout.PLIC, 0x400_0000, plic | wired_to(M_EXTERNAL, S_EXTERNAL)),
        device("ns16550", layout.UART, 8, uart),
        device("desc,trace-port", layout.TRACE_PORT, 0x1000),
        device("desc,meter", layout.METER, 0x1000),
        device("desc,link", layout.LINK, 0x1000),
        device("desc,disk", layout.DISK, layout.DISK_SIZE),
    ]


def write(path: str, harts: int, memory: layout.Memory, initrd_size: int) -> None:
    chosen = {
        "stdout-path": f"/soc/ns16550@{layout.UART:x}",
        "linux,initrd-start": words(layout.INITRD),
        "linux,initrd-end": words(layout.INITRD + initrd_size),
    }
    cpus = {"#address-cells": [1], "#size-cells": [0], "timebase-frequency": [layout.TIMER_HZ]}
    all_memory = {"device_type": "memory", "reg": words(layout.FIRMWARE, 2 * memory.half)}
    pool = device("desc,pool", memory.pool, memory.half)
    tree = fdthelper.Fdt()
    tree.add_rootnode(
        node(
            "/",
            {"compatible": "desc,gem5", "model": "DESC on gem5", **CELLS},
            node("chosen", chosen),
            node("cpus", cpus, *map(hart, range(harts))),
            node(f"memory@{layout.FIRMWARE:x}", all_memory),
            node("reserved-memory", {"ranges": [], **CELLS}, pool),
            node("soc", {"compatible": "simple-bus", "ranges": [], **CELLS}, *devices(harts)),
        )
    )
    tree.writeDtbFile(path)
