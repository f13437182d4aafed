/* SPDX-License-Identifier: BSD-2-Clause */
/* /dev/mystery reads as zeros. The offset chooses a toll, which Linux draws anew at each boot. */
#ifndef MYSTERY_H
#define MYSTERY_H

enum toll { TOLL_CALL, TOLL_BYTES, TOLL_PAGES, TOLL_STALLS, TOLLS };

#endif
