# SPDX-License-Identifier: BSD-2-Clause
PROGRAMS := start/keeper.c guest/issue.c guest/diary.c

include ../common/lab.mk
