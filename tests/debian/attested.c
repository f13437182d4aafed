// SPDX-License-Identifier: BSD-2-Clause
/* attested WHAT...: does each thing in turn, and prints how it went. */
#include "check.h"

#include <desc/attestation.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/auxv.h>

static void print_hex(long result, const void *bytes, size_t size)
{
	for (size_t i = 0; !result && i < size; i++)
		printf("%02x", ((const unsigned char *)bytes)[i]);
	puts(result ? strerrorname_np(errno) : "");
}

static void call_plugin(void)
{
	void *plugin = dlopen("/test/plugin.so", RTLD_NOW);

	if (plugin)
		printf("plugin %d\n", ((int (*)(void))dlsym(plugin, "answer"))());
	else
		puts(dlerror());
}

static void map_file(const char *path)
{
	char *text = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE, open(path, O_RDONLY), 0);

	printf("mapped %s\n", text == MAP_FAILED ? strerrorname_np(errno) : text);
}

int main(int argc, char *argv[])
{
	struct desc_claim claim;
	struct desc_quote *quote = (void *)map(PAGE);
	unsigned char key[DESC_SEALING_KEY_SIZE];

	memset(claim.nonce, 0x11, sizeof(claim.nonce));
	memset(claim.key, 0x22, sizeof(claim.key));
	while (*++argv) {
		if (!strcmp(*argv, "quote"))
			print_hex(syscall(__NR_desc_quote, &claim, quote), quote, sizeof(*quote));
		else if (!strcmp(*argv, "seal"))
			print_hex(syscall(__NR_desc_sealing_key, key), key, sizeof(key));
		else if (!strcmp(*argv, "bad-pointer"))
			print_hex(syscall(__NR_desc_quote, &claim, main), NULL, 0);
		else if (!strcmp(*argv, "plugin"))
			call_plugin();
		else if (!strcmp(*argv, "world"))
			printf("HOME=%s, %lu ticks\n", getenv("HOME"), getauxval(AT_CLKTCK));
		else if (**argv == '/')
			map_file(*argv);
		else
			puts(*argv);
	}
}
