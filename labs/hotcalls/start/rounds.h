/* SPDX-License-Identifier: BSD-2-Clause */
/* What part 2's program and the grader's responder agree on. A round is a read and a write. */
#ifndef ROUNDS_H
#define ROUNDS_H

/* The responder plays this file, for ordinary calls too. */
#define RECORDS_FD 100
#define LEAST_SIZE 16
#define MOST_SIZE 64

/* In a race, so many rounds are cut at one instruction, and the next ones at the next. */
#define ROUNDS_A_CUT 8

#endif
