// SPDX-License-Identifier: BSD-2-Clause
/* desc-run PROGRAM [ARG...]: becomes PROGRAM, as an enclave, with the same pid and descriptors. */
#include "launch.h"

#include <getopt.h>
#include <stdio.h>

static const char usage[] = "Usage: desc-run PROGRAM [ARG...]\n"
			    "Runs an unmodified program as an enclave that root cannot read.\n";

int main(int argc, char *argv[])
{
	static const struct option options[] = { { "help", no_argument, NULL, 'h' }, { 0 } };
	int option = getopt_long(argc, argv, "+h", options, NULL);

	if (option == -1 && optind < argc)
		launch(argv + optind, true);
	fputs(usage, option == 'h' ? stdout : stderr);
	return option == 'h' ? 0 : 2;
}
