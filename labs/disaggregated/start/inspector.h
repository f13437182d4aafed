/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * What an inspector does. Each function returns true if it has done what was asked, and false,
 * with nothing changed, if it refuses.
 */
#ifndef INSPECTOR_H
#define INSPECTOR_H

#include "fabric.h"

/*
 * Makes an object of exactly ->size bytes at ->base, with ->permissions, for ->job on this node.
 * Refuses a range that is empty, leaves the fabric's memory or has a byte of another object.
 * Refuses if no slot is free.
 */
bool create_object(const struct request *request);

/*
 * The other four name an object by its ->base. They refuse unless ->job made that object, and made
 * it on this node.
 */

/* Lets the job in from ->node as well, if it is not already. Refuses a node that does not exist. */
bool share_object(const struct request *request);

/* Keeps ->node out, if it is not already, even this node. Refuses a node that does not exist. */
bool unshare_object(const struct request *request);

/* Replaces its permissions with ->permissions. */
bool protect_object(const struct request *request);

/* Frees its slot and its range. Whoever gets those bytes next must read zeros. */
bool free_object(const struct request *request);

#endif
