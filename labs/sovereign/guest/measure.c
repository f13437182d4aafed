// SPDX-License-Identifier: BSD-2-Clause
/* measure FILE PROGRAM [ARG...]: writes the manifest of a static program, and prints its identity.
 */
#include "measure.h"
#include "statements.h"

int main(int argc, const char *argv[])
{
	struct desc_hash identity;
	char text[65];

	if (argc < 3)
		errx(2, "usage: measure FILE PROGRAM [ARG...]");
	measure_program(argv[2]);
	identity = write_manifest(argv[1], argc - 2, argv + 2);
	return say("%s\n", spell(text, identity.bytes, sizeof(identity.bytes))) < 0;
}
