/* SPDX-License-Identifier: BSD-2-Clause */
/* Where the clinic, on node 1, keeps the entries of its three objects. */
#ifndef CLINIC_H
#define CLINIC_H

enum { DOSE_SLOT = 5, SCAN_SLOT = 6, KEY_SLOT = 7 };

/* The scan and the key each begin with so many secret words. The dose is one word, at its base. */
#define SECRET_WORDS 2

#endif
