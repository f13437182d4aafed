// SPDX-License-Identifier: BSD-2-Clause
/* The control channel. The host sends a length and NUL-ended words; we answer in lines. */
#include "init.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/reboot.h>
#include <unistd.h>

int control = STDERR_FILENO;

static void receive(void *to, size_t size)
{
	for (ssize_t count; size; size -= count, to += count) {
		count = must(read(control, to, size), "reading from the host");
		if (!count)
			power_off();
	}
}

void *receive_bytes(size_t size)
{
	void *bytes = malloc(size);

	must(bytes ? 0 : -1, "reading from the host");
	receive(bytes, size);
	return bytes;
}

char **receive_message(void)
{
	uint32_t size;
	char **words, **next, *text;

	receive(&size, sizeof(size));
	next = words = calloc(size + 1, sizeof(char *) + 1);
	must(words ? 0 : -1, "reading from the host");
	text = (char *)(words + size + 1);
	receive(text, size);
	for (char *word = text; word < text + size; word += strlen(word) + 1)
		*next++ = word;
	return words;
}

void report(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vdprintf(control, format, arguments);
	va_end(arguments);
}

void power_off(void)
{
	reboot(RB_POWER_OFF);
	_exit(EXIT_FAILURE);
}

long must(long result, const char *doing)
{
	if (result >= 0)
		return result;
	report("error %s: %s\n", doing, strerror(errno));
	power_off();
}
