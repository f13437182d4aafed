// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: NDA's wake-up rule. */
#include "wakeup.h"

static bool behind_unresolved(const struct slot rob[], int at, enum kind kind)
{
	for (int older = 0; older < at; older++)
		if (rob[older].kind == kind && !rob[older].done)
			return true;
	return false;
}

bool may_wake(enum policy policy, const struct slot rob[], int count, int at)
{
	bool reads = rob[at].kind == KIND_LOAD || rob[at].kind == KIND_SPECIAL;
	bool steered =
		behind_unresolved(rob, at, KIND_BRANCH) || behind_unresolved(rob, at, KIND_JUMP);
	bool bypassed = rob[at].kind == KIND_LOAD && behind_unresolved(rob, at, KIND_STORE);
	bool may_fault = reads && at > 0;

	(void)count; /* Nothing younger can make a result unsafe. */
	switch (policy) {
	case PERMISSIVE:
		return !(reads && steered);
	case PERMISSIVE_BR:
		return !(reads && steered) && !bypassed;
	case STRICT:
		return !steered;
	case STRICT_BR:
		return !steered && !bypassed;
	case LOAD_RESTRICTION:
		return !may_fault;
	default:
		return !steered && !bypassed && !may_fault;
	}
}
