# SPDX-License-Identifier: GPL-2.0-or-later
riscv_ss.add(files(
  'board.c',
  'coins.c',
  'epmp-check.c',
  'epmp-csr.c',
  'evidence.c',
  'lab.c',
  'link.c',
  'meter.c',
  'mode-switch.c',
  'run-control.c',
  'time-limit.c',
  'tlb.c',
  'trace-port.c',
  'turns.c',
))
