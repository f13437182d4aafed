// SPDX-License-Identifier: BSD-2-Clause
/* A library for dlopen, with a constructor and thread-local data. */
static __thread int calls;
static int base;

static __attribute__((constructor)) void start(void)
{
	base = ANSWER;
}

int answer(void)
{
	return base + calls++;
}
