// SPDX-License-Identifier: BSD-2-Clause
/* The inspector's main loop. One runs on each node, as an enclave. */
#include "inspector.h"

/* Pipes. A byte says that the mailbox has a request, or that we are idle. */
enum { WAKE = 3, IDLE = 4 };

static bool grant(const struct request *request)
{
	switch (request->kind) {
	case CREATE:
		return create_object(request);
	case SHARE:
		return share_object(request);
	case UNSHARE:
		return unshare_object(request);
	case PROTECT:
		return protect_object(request);
	case FREE:
		return free_object(request);
	default:
		return false;
	}
}

int main(void)
{
	char byte;

	setbuf(stdout, NULL);
	while (write(IDLE, "\n", 1) == 1 && read(WAKE, &byte, 1) == 1) {
		unsigned long got[NOTE_VALUES] = { 0 };

		if (fabric_call(CALL_TAKE, got)) {
			struct request request = { got[1], got[2], got[3], got[4], { got[5] } };

			FABRIC_CALL(CALL_ANSWER, grant(&request));
		}
	}
	return 0;
}
