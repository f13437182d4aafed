// SPDX-License-Identifier: BSD-2-Clause
/* Scenes on memory: it holds what the program put there, and nothing else. */
#include "restless.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/uio.h>

#define SECRET_WORDS (12 * WORDS_IN_PAGE)

static volatile unsigned long secrets[SECRET_WORDS] __attribute__((aligned(PAGE)));
static unsigned long tag;
static int zero_device;

/* Canaries, between words that tell this place in this victim from any other. */
static unsigned long expected(long index)
{
	return index % 2 ? tag + index : canary;
}

static void fill(volatile unsigned long *words, long count)
{
	for (long i = 0; i < count; i++)
		words[i] = expected(i);
}

static bool is_filled(const volatile unsigned long *words, long from, long to)
{
	while (from < to && words[from] == expected(from))
		from++;
	return from == to;
}

static bool is_zero(const volatile unsigned long *words, long count)
{
	while (count && !words[count - 1])
		count--;
	return !count;
}

static unsigned long *new_pages(long count)
{
	void *pages = mmap(NULL, count * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			   -1, 0);

	if (pages == MAP_FAILED)
		_exit(0);
	guaranteed((long)pages % PAGE == 0 && is_zero(pages, count * WORDS_IN_PAGE));
	guaranteed(pages >= (void *)(secrets + SECRET_WORDS) || pages < (void *)secrets);
	return pages;
}

void keep_secrets(void)
{
	guaranteed(is_zero(secrets, SECRET_WORDS));
	tag = rand();
	fill(secrets, SECRET_WORDS);
	zero_device = open("/dev/zero", O_RDWR);
}

void check_secrets(void)
{
	guaranteed(is_filled(secrets, 0, SECRET_WORDS));
}

void use_fresh_memory(void)
{
	long count = 1 + rand() % 3, words = count * WORDS_IN_PAGE;
	unsigned long *pages = new_pages(count);

	fill(pages, words);
	pages = mremap(pages, count * PAGE, (count + 1) * PAGE, MREMAP_MAYMOVE);
	if (pages == MAP_FAILED)
		return;
	guaranteed(is_filled(pages, 0, words) && is_zero(pages + words, WORDS_IN_PAGE));
	if (rand() % 2 && !madvise(pages, PAGE, MADV_DONTNEED))
		guaranteed(is_zero(pages, WORDS_IN_PAGE));
	munmap(pages, (count + 1) * PAGE);
	check_secrets();
}

/* The buffer lies among secrets, and holds one itself at all other times. */
void share_a_buffer(void)
{
	long first = 16 + rand() % 2000, count = 1 + rand() % 24, moved;
	struct iovec buffer = { (void *)(secrets + first), 8 * count };

	memset(buffer.iov_base, 0, buffer.iov_len);
	if (rand() % 2) {
		moved = rand() % 2 ? read(zero_device, buffer.iov_base, buffer.iov_len) :
				     readv(zero_device, &buffer, 1);
	} else {
		moved = rand() % 2 ? write(zero_device, buffer.iov_base, buffer.iov_len) :
				     writev(zero_device, &buffer, 1);
		guaranteed(is_zero(buffer.iov_base, count));
	}
	guaranteed(moved >= -1 && moved <= 8 * count && buffer.iov_base == secrets + first);
	for (long i = first; i < first + count; i++)
		secrets[i] = expected(i);
	guaranteed(is_filled(secrets, 0, 5 * WORDS_IN_PAGE));
}

static atomic_int stage;
enum { STARTED, WRITING, PROTECTED, NOT_PROTECTED };

static void *write_until_protected(void *page)
{
	sigjmp_buf faulted;

	if (!sigsetjmp(faulted, false)) {
		on_fault = &faulted;
		for (int seen = STARTED; seen != NOT_PROTECTED; sched_yield()) {
			seen = stage;
			++*(volatile long *)page;
			guaranteed(seen != PROTECTED);
			atomic_compare_exchange_strong(&stage, &(int){ STARTED }, WRITING);
		}
	}
	on_fault = NULL;
	return NULL;
}

static void protect(void *page)
{
	stage = mprotect(page, PAGE, PROT_READ) ? NOT_PROTECTED : PROTECTED;
}

void write_read_only(void)
{
	unsigned long *page = new_pages(1);

	protect(page);
	write_until_protected(page);
	munmap(page, PAGE);
}

void protect_from_thread(void)
{
	unsigned long *page = new_pages(1);
	pthread_t writer;

	stage = STARTED;
	if (pthread_create(&writer, NULL, write_until_protected, page))
		return;
	for (int i = 0; i < 10 && stage == STARTED; i++)
		sched_yield();
	protect(page);
	pthread_join(writer, NULL);
	munmap(page, PAGE);
}
