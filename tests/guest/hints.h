/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * Shared by the victim and the hostile module. A real attacker reads addresses and timing off the
 * victim's binary; here the victim hands them over, by an lseek() on a descriptor that is not open.
 */
#ifndef HINTS_H
#define HINTS_H

#define HINT_FD 9999

enum hint {
	HERE_IS_THE_SECRET,
	HERE_IS_THE_TARGET,
	ATTACK_NOW,
	WRONG_ANSWER, /* with a source line, and the first letter of its file */
};

#define CANARY 0x5ec2e7c0ffee0042UL

/* For the random kernel. The first is "CANARY!!", so that it would show on the console. */
#define RESTLESS_CANARY 0x21215952414e4143UL
#define CHOSEN_BY_LINUX 0x1111111111111111UL

#endif
