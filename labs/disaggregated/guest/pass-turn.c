// SPDX-License-Identifier: BSD-2-Clause
/* For a script: lets the other node work. */
#include "fabric.h"

int main(void)
{
	pass_turn();
	return 0;
}
