// SPDX-License-Identifier: BSD-2-Clause
/*
 * Part 2: right, and wasteful. Make it cheap.
 *
 * distinct FILE: each line of FILE is a read, of 1 to LONGEST letters A, C, G and T, and ends in a
 * newline. For each it prints the line's number and how many different words of K letters it has.
 */
#include <err.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define K 10
#define WORDS (1 << 2 * K)
#define LONGEST 200

static int next_letter(int file)
{
	static char chunk[24];
	static ssize_t size, used;

	if (used == size) {
		size = read(file, chunk, sizeof(chunk));
		used = 0;
	}
	if (size < 0)
		err(1, "reading");
	return size ? chunk[used++] : EOF;
}

/* Returns its length, or 0 at the end of the file. */
static int next_read(int file, char bases[LONGEST])
{
	int length = 0, letter;

	while ((letter = next_letter(file)) != '\n' && letter != EOF && length < LONGEST)
		bases[length++] = letter;
	return length;
}

static int distinct_words(const char *bases, int length)
{
	/* A flag for each word that could be. A new mapping is all zeros, which is handy. */
	bool *seen = mmap(NULL, WORDS, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	unsigned int word = 0;
	int distinct = 0;

	if (seen == MAP_FAILED)
		err(1, "mapping");
	for (int i = 0; i < length; i++) {
		/* Bits 1 and 2 tell the four letters apart. */
		word = (word << 2 | (bases[i] >> 1 & 3)) % WORDS;
		if (i >= K - 1 && !seen[word]) {
			seen[word] = true;
			distinct++;
		}
	}
	munmap(seen, WORDS);
	return distinct;
}

int main(int argc, char *argv[])
{
	int file = argc == 2 ? open(argv[1], O_RDONLY) : -1, length;
	char bases[LONGEST];

	if (file < 0)
		errx(1, "give a file of reads");
	for (int line = 1; (length = next_read(file, bases)); line++) {
		dprintf(STDOUT_FILENO, "%d ", line);
		dprintf(STDOUT_FILENO, "%d\n", distinct_words(bases, length));
	}
	return 0;
}
