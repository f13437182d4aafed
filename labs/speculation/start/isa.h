/* SPDX-License-Identifier: BSD-2-Clause */
/* The model core's instructions and memory. Words have 32 bits, and an address counts words. */
#ifndef ISA_H
#define ISA_H

#include <stdint.h>

/* R0 is always 0. */
enum { R0, R1, R2, R3, R4, R5, R6, R7, REGISTERS };

enum op {
	OP_HALT,
	OP_ADD,
	OP_AND,
	OP_XOR,
	OP_SHIFT,
	OP_MULTIPLY,
	OP_LOAD,
	OP_SPECIAL,
	OP_CLOCK,
	OP_STORE,
	OP_FLUSH,
	OP_IF_BELOW,
	OP_UNLESS_BELOW,
	OP_JUMP,
	OP_GOTO,
	OP_CALL,
	OP_RETURN,
	OPS
};

struct instruction {
	uint8_t op, d, a, b;
	int32_t n;
};

/* d, a and b are registers, and n is a number. A program's first instruction is at 0. */
/* clang-format off */
#define SET(d, n)		{ OP_ADD, d, R0, R0, n }	  /* d = n */
#define ADD(d, a, b)		{ OP_ADD, d, a, b, 0 }		  /* d = a + b */
#define ADD_N(d, a, n)		{ OP_ADD, d, a, R0, n }		  /* d = a + n */
#define AND_N(d, a, n)		{ OP_AND, d, a, R0, n }		  /* d = a & n */
#define XOR(d, a, b)		{ OP_XOR, d, a, b, 0 }		  /* d = a ^ b */
#define SHIFT(d, a, n)		{ OP_SHIFT, d, a, R0, n }	  /* d = a << n */
#define MULTIPLY(d, a, n)	{ OP_MULTIPLY, d, a, R0, n }	  /* d = a * n */
#define LOAD(d, a, n)		{ OP_LOAD, d, a, R0, n }	  /* d = memory[a + n] */
#define STORE(b, a, n)		{ OP_STORE, R0, a, b, n }	  /* memory[a + n] = b */
#define SPECIAL(d)		{ OP_SPECIAL, d, R0, R0, 0 }	  /* d = a privileged register */
#define IF_BELOW(a, b, n)	{ OP_IF_BELOW, R0, a, b, n }	  /* if (a < b) goto n; unsigned */
#define UNLESS_BELOW(a, b, n)	{ OP_UNLESS_BELOW, R0, a, b, n }  /* if (a >= b) goto n */
#define JUMP(a)			{ OP_JUMP, R0, a, R0, 0 }	  /* goto a, as the BTB guesses */
#define GOTO(n)			{ OP_GOTO, R0, R0, R0, n }
#define CALL(n)			{ OP_CALL, R0, R0, R0, n }	  /* calls do not nest */
#define RETURN			{ OP_RETURN, R0, R0, R0, 0 }
#define HALT			{ OP_HALT, R0, R0, R0, 0 }
/* These two wait until all before them has retired, and nothing is fetched past them meanwhile. */
#define CLOCK(d)		{ OP_CLOCK, d, R0, R0, 0 }	  /* d = the cycle */
#define FLUSH(a, n)		{ OP_FLUSH, R0, a, R0, n }	  /* uncaches a + n, whoever's */
/* clang-format on */

#define MOST_INSTRUCTIONS 192

/* A line of the cache is 8 words. It stays until it is flushed. */
#define LINE_SHIFT 3
#define LINE (1 << LINE_SHIFT)
#define HIT_CYCLES 2
#define MISS_CYCLES 40

#define DIGITS 16

/* The memory map. Addresses wrap around. */
#define PROBE 0 /* a line for each value of a digit, which the enclave reads too */
#define SCRATCH 128 /* yours */
#define PRIVATE 384 /* from here on, only the enclave's code may load and store */
#define TABLE_SIZE 384 /* holds TABLE_ENTRIES */
#define TABLE 392 /* no secret: entry i is i */
#define TABLE_ENTRIES 8
#define KEY 400 /* DIGITS words, each from 0 to 15 */
#define MEMORY_WORDS 512

#endif
