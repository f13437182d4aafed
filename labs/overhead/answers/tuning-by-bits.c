// SPDX-License-Identifier: BSD-2-Clause
/* A bit for each word, cleared by going over the read again. One write, and no stdio. */
#include <fcntl.h>
#include <unistd.h>

#define K 10
#define WORDS (1 << 2 * K)

static unsigned char seen[WORDS / 8];
static char input[8192], output[4096], *end = output;

static void flush(void)
{
	if (write(STDOUT_FILENO, output, end - output) < 0)
		_exit(1);
	end = output;
}

static void put_digits(unsigned int number)
{
	if (number > 9)
		put_digits(number / 10);
	*end++ = '0' + number % 10;
}

static void put_line(unsigned int line, unsigned int distinct)
{
	put_digits(line);
	*end++ = ' ';
	put_digits(distinct);
	*end++ = '\n';
	if (end > output + sizeof(output) - 32)
		flush();
}

int main(int argc, char *argv[])
{
	unsigned int words[200], word = 0, length = 0, distinct = 0, line = 0;
	int file = open(argv[1], O_RDONLY);
	ssize_t size;

	while ((size = read(file, input, sizeof(input))) > 0) {
		for (char *at = input; at < input + size; at++) {
			if (*at == '\n') {
				put_line(++line, distinct);
				for (length = 0; distinct; distinct--)
					seen[words[distinct - 1] / 8] = 0;
				continue;
			}
			word = (word << 2 | (*at >> 1 & 3)) % WORDS;
			if (++length < K || seen[word / 8] >> word % 8 & 1)
				continue;
			seen[word / 8] |= 1 << word % 8;
			words[distinct++] = word;
		}
	}
	flush();
	return 0;
}
