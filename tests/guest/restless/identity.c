// SPDX-License-Identifier: BSD-2-Clause
/* Scenes on G12: whatever has an identity started as its manifest says, and maps only its files. */
#include "restless.h"

#include <desc/attestation.h>
#include <fcntl.h>
#include <sys/auxv.h>

static bool has_identity;

/* Most of the program's data, so that a random change to that is likely to show. */
static volatile unsigned char data[16 * PAGE] = { 1 };

/* The program's entry, which counts its first instructions. */
void first_instruction(void);
static unsigned long __attribute__((used)) first_steps;
asm(".text\n .globl first_instruction\n .option push\n .option norvc\n .option norelax\n"
    "first_instruction: .rept 4\n addi s11, s11, 1\n .endr\n"
    "sd s11, first_steps, t0\n j _start\n .option pop");

static bool is(const char *found, const char *expected)
{
	return found && !strcmp(found, expected);
}

void check_start(char *argv[])
{
	unsigned char key[DESC_SEALING_KEY_SIZE];
	unsigned int sum = 0;

	has_identity = !syscall(__NR_desc_sealing_key, key);
	if (!has_identity)
		return;
	guaranteed(first_steps == 4);
	guaranteed(is(argv[0], "/test/measured") && is(argv[1], "victim") && !argv[2] &&
		   is(getenv("HOME"), "/root"));
	guaranteed(getauxval(AT_CLKTCK) == 100 && getauxval(AT_PAGESZ) == PAGE &&
		   !getauxval(AT_FLAGS) && getauxval(AT_ENTRY) == (unsigned long)first_instruction);
	for (size_t i = 0; i < sizeof(data); i++)
		sum += data[i];
	guaranteed(sum == 1);
}

/* As a loader does: it reads the head, and maps the file. Then it shows Linux its own file. */
void map_files(void)
{
	bool listed = rand() % 4;
	int file = open(listed ? "/test/listed" : "/etc/passwd", O_RDONLY);
	char head[64], *page = MAP_FAILED;

	if (read(file, head, sizeof(head)) > 0)
		page = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE, file, 0);
	if (page != MAP_FAILED) {
		guaranteed(!has_identity || (listed && !memcmp(page, "10001001", 8) &&
					     !memcmp(page, head, sizeof(head))));
		syscall(SYS_write, file, page, 512);
		munmap(page, PAGE);
	}
	close(file);
}
