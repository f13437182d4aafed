// SPDX-License-Identifier: BSD-2-Clause
/* One job's enclave on one node. It does as the conductor says. */
#include "step.h"

int main(void)
{
	struct step step;

	while (write(IDLE, "\n", 1) == 1 && read(ORDERS, &step, sizeof(step)) == sizeof(step))
		perform(step, fabric_access);
	return 0;
}
