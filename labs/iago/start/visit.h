/* SPDX-License-Identifier: BSD-2-Clause */
/* What the reception knows of its visitor. It fills one page of the stack. */
#ifndef VISIT_H
#define VISIT_H

enum role { NOBODY, GUEST, DOCTOR };

struct visit {
	char name[8];
	long role;
};

#endif
