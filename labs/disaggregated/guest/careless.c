// SPDX-License-Identifier: BSD-2-Clause
/* Node 0's inspector in part 1: the file from which part 2 starts. */
#include "inspector.c"
#include "serve.c"
