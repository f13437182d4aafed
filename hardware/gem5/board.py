# SPDX-License-Identifier: BSD-2-Clause
"""A board like the thesis' FU740, from gem5's own parts."""

from argparse import Namespace
from pathlib import Path
from typing import Any, NamedTuple

import device_tree
import layout
from m5 import objects as gem5


class Sizes(NamedTuple):
    data_cache: str
    l2_cache: str | None
    l2_ways: int
    tlb_entries: int


# Tables 5.2 and 6.1 of the thesis. Each data cache has 8 ways.
BOARDS = {
    "fu740": Sizes("32KiB", "2MiB", 16, 128),
    "fu540": Sizes("32KiB", "2MiB", 16, 128),
    "default": Sizes("32KiB", None, 0, 64),
    "large": Sizes("512KiB", "16MiB", 32, 2048),
}

# The fast one boots, and has no caches or timing.
CPUS = {
    "fast": "RiscvAtomicSimpleCPU",
    "single-cycle": "RiscvTimingSimpleCPU",
    "in-order": "RiscvMinorCPU",
}

ENCRYPTION_DELAY = "30ns"


def cache(size: str, ways: int, cycles: int, misses: int) -> Any:
    """The thesis gives no latencies. These are the defaults of gem5's example configurations."""
    latencies = {f"{kind}_latency": cycles for kind in ("tag", "data", "response")}
    return gem5.Cache(size=size, assoc=ways, mshrs=misses, tgts_per_mshr=16, **latencies)


def add_caches(system: Any, sizes: Sizes) -> None:
    below = system.membus
    if sizes.l2_cache:
        below = system.l2bus = gem5.L2XBar()
        system.l2 = cache(sizes.l2_cache, sizes.l2_ways, 20, 20)
        system.l2.cpu_side = below.default
        system.l2.mem_side = system.membus.cpu_side_ports
    for cpu in system.cpu:
        first_level = cache("32KiB", 4, 2, 4), cache(sizes.data_cache, 8, 2, 4)
        # gem5's page walkers cannot set a dirty bit without a cache of their own.
        walkers = cache("1KiB", 2, 2, 4), cache("1KiB", 2, 2, 4)
        cpu.addPrivateSplitL1Caches(*first_level, *walkers)
        cpu.connectCachedPorts(below.cpu_side_ports)
        cpu.mmu.dtb.size = sizes.tlb_entries


def add_memory(system: Any, encrypted: bool) -> None:
    """Each half has a controller. Only the pool's is behind the encryption."""
    system.controllers = [
        gem5.MemCtrl(dram=gem5.DDR4_2400_8x8(range=half)) for half in system.mem_ranges
    ]
    system.controllers[0].port = system.membus.mem_side_ports
    delay = ENCRYPTION_DELAY if encrypted else "0ns"
    system.encryption = gem5.SimpleMemDelay(read_resp=delay, write_req=delay)
    system.encryption.cpu_side_port = system.membus.mem_side_ports
    system.controllers[1].port = system.encryption.mem_side_port
    system.rom = gem5.SimpleMemory(range=gem5.AddrRange(layout.BOOT_ROM, size=0x1000))
    system.rom.port = system.membus.mem_side_ports


def add_platform(system: Any, harts: int) -> None:
    platform = system.platform = gem5.HiFive()
    platform.terminal = gem5.Terminal(outfile="stdoutput")
    platform.rtc = gem5.RiscvRTC(frequency=f"{layout.TIMER_HZ}Hz")
    platform.clint.int_pin = platform.rtc.int_pin
    platform.pci_host.pio = system.membus.mem_side_ports
    platform.attachOnChipIO(system.membus)
    platform.attachOffChipIO(system.membus)
    platform.attachPlic()
    platform.setNumCores(harts)
    for cpu in system.cpu:
        uncacheable = platform._on_chip_ranges() + platform._off_chip_ranges()
        everything = gem5.AddrRange(layout.FIRMWARE, size=layout.DISK - layout.FIRMWARE)
        cpu.mmu.pma_checker = gem5.PMAChecker(uncacheable=uncacheable, misaligned=[everything])


def workload(options: Namespace, memory: layout.Memory) -> Any:
    tree = f"{options.folder}/board.dtb"
    device_tree.write(tree, options.harts, memory, Path(options.rootfs).stat().st_size)
    return gem5.RiscvLinux(
        object_file=str(Path(__file__).parent / "boot.elf"),
        addr_check=False,
        extras=[options.firmware, options.kernel, options.rootfs],
        extras_addrs=[layout.FIRMWARE, layout.KERNEL, layout.INITRD],
        dtb_filename=tree,
        dtb_addr=memory.device_tree,
        command_line=options.command_line,
    )


def build(options: Namespace, answers: str) -> Any:
    memory = layout.Memory(options.half)
    system = gem5.System(
        mem_mode="atomic" if options.cpu == "fast" else "timing",
        mem_ranges=[
            gem5.AddrRange(start, size=memory.half) for start in (layout.FIRMWARE, memory.pool)
        ],
        clk_domain=gem5.SrcClockDomain(clock=layout.CLOCK, voltage_domain=gem5.VoltageDomain()),
        readfile=answers,
        mmap_using_noreserve=True,
    )
    system.membus = gem5.SystemXBar()
    # An in-order core still loads from wrong paths.
    system.nowhere = gem5.BadAddr()
    system.membus.default = system.nowhere.pio
    system.system_port = system.membus.cpu_side_ports
    system.cpu = [getattr(gem5, CPUS[options.cpu])(cpu_id=hart) for hart in range(options.harts)]
    for cpu in system.cpu:
        cpu.createInterruptController()
        cpu.createThreads()
        cpu.isa[0].enable_rvv = False
        if options.cpu == "fast":
            cpu.connectBus(system.membus)
    if options.cpu != "fast":
        add_caches(system, BOARDS[options.board])
    add_memory(system, options.encrypt_memory)
    add_platform(system, options.harts)
    system.workload = workload(options, memory)
    return system
