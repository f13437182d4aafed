// SPDX-License-Identifier: BSD-2-Clause
/* Carries one request at a time to this node's inspector, with the true name of who made it. */
#include "device.h"

#include <string.h>

static enum { EMPTY, POSTED, TAKEN, GRANTED } state;
static struct request request;

/* Where a call has a result, that is values[0]. */
void mailbox_serve(struct actor actor, enum fabric_call call, uint64_t values[NOTE_VALUES])
{
	bool is_inspector = actor.job == INSPECTOR;

	if (call == CALL_POST) {
		request = (struct request){
			actor.job, values[0], values[1], values[2], { values[3] }
		};
		state = POSTED;
		RECORD("dmpu-ask", actor, request.kind, request.base, request.size,
		       request.permissions);
	} else if (call == CALL_TAKE && is_inspector && state == POSTED) {
		state = TAKEN;
		values[0] = true;
		memcpy(values + 1, &request, sizeof(request));
	} else if (call == CALL_ANSWER && is_inspector && state == TAKEN) {
		state = values[0] ? GRANTED : EMPTY;
		RECORD("dmpu-ans", actor, state == GRANTED);
	} else {
		values[0] = call == CALL_COLLECT && state == GRANTED;
	}
}
