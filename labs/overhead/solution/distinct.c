// SPDX-License-Identifier: BSD-2-Clause
/* Reads and writes in large pieces, and keeps a read's words in a hash table of one page. */
#include <err.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define K 10
#define WORDS (1 << 2 * K)
#define LONGEST 200

#define SLOT_BITS 9
#define SLOTS (1 << SLOT_BITS)

/* A slot has a line's number above its word. Those of earlier lines are free, so none is cleared.
 */
static unsigned long slots[SLOTS];

static int is_new(unsigned long line, unsigned int word)
{
	unsigned long first = line * WORDS;
	unsigned int at = word * 2654435761U >> (32 - SLOT_BITS);

	for (; slots[at] >= first; at = (at + 1) % SLOTS)
		if (slots[at] == first + word)
			return 0;
	slots[at] = first + word;
	return 1;
}

static int distinct_words(unsigned long line, const char *bases, int length)
{
	unsigned int word = 0;
	int distinct = 0;

	for (int i = 0; i < length; i++) {
		word = (word << 2 | (bases[i] >> 1 & 3)) % WORDS;
		if (i >= K - 1)
			distinct += is_new(line, word);
	}
	return distinct;
}

int main(int argc, char *argv[])
{
	FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
	char bases[LONGEST + 2];

	if (!file)
		errx(1, "give a file of reads");
	for (unsigned long line = 1; fgets(bases, sizeof(bases), file); line++)
		printf("%lu %d\n", line, distinct_words(line, bases, strlen(bases) - 1));
	return 0;
}
