/* SPDX-License-Identifier: BSD-2-Clause */
/* What the recorder gives the programs whose accesses it records. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <stdbool.h>

#define PAGE_SIZE 4096
#define PER_PAGE(type) ((int)(PAGE_SIZE / sizeof(type)))

/* The next pages of the program's memory, zeroed. */
void *allocate(int pages);

/* A size from @least to @most. It is secret, but a rehearsal gets the same. */
int secret_size(int least, int most);

/* Input: a number below @limit. A rehearsal gets others. */
int secret_below(int limit);

/* Reads or writes @place, and records its page. Only the making of the input goes without it. */
#define AT(place) (*(typeof(&(place)))recorded(&(place)))
void *recorded(const void *address);

/*
 * A loop's condition, @i < @count, which also shares the loop out among four threads, a quarter
 * each, as OpenMP's static schedule does. They take turns on one real thread.
 */
bool in_parallel(int i, int count);

/* Each returns its result. */
double count(void), cohorts(void), regress(void), bfs(void), cg(void), stencil(void), search(void);

#endif
