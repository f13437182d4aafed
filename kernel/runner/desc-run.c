// SPDX-License-Identifier: BSD-2-Clause
/* desc-run PROGRAM [ARG...]: becomes PROGRAM, as an enclave, with the same pid and descriptors. */
#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

static const char usage[] =
	"Usage: desc-run [--manifest FILE] PROGRAM [ARG...]\n"
	"Runs an unmodified program as an enclave that root cannot read.\n"
	"With a manifest from ./desc manifest, the enclave is measured and has an identity.\n";

static struct manifest_bytes read_manifest(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	void *bytes = MAP_FAILED;
	struct stat status;

	if (fd >= 0 && !fstat(fd, &status))
		bytes = mmap(NULL, status.st_size ?: 1, PROT_READ, MAP_PRIVATE, fd, 0);
	if (bytes != MAP_FAILED)
		return (struct manifest_bytes){ bytes, status.st_size };
	fprintf(stderr, "desc: --manifest %s: %s.\n", path,
		errno == ENODEV ? "this is no plain file" : strerror(errno));
	exit(2);
}

int main(int argc, char *argv[])
{
	static const struct option options[] = { { "help", no_argument, NULL, 'h' },
						 { "manifest", required_argument, NULL, 'm' },
						 { 0 } };
	struct manifest_bytes manifest = { 0 };
	int option;

	while ((option = getopt_long(argc, argv, "+h", options, NULL)) == 'm')
		manifest = read_manifest(optarg);
	if (option == -1 && optind < argc)
		launch(argv + optind, true, manifest);
	fputs(usage, option == 'h' ? stdout : stderr);
	return option == 'h' ? 0 : 2;
}
