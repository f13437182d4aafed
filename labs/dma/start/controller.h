/* SPDX-License-Identifier: BSD-2-Clause */
/* What controller.c must do. A call that returns false must leave every job and node as it was. */
#ifndef CONTROLLER_H
#define CONTROLLER_H

#include "protocol.h"

#include "hardware.h"

/* firmware.c fills these in before start(). The controller's pair is new at each power-on. */
extern unsigned char tenant_keys[TENANTS][crypto_sign_PUBLICKEYBYTES];
extern unsigned char public_key[crypto_box_PUBLICKEYBYTES], secret_key[crypto_box_SECRETKEYBYTES];

/* Runs once, at power-on, before Linux can use a node. */
void start(void);

/*
 * Gives a job its nodes, with their programs. It must do so if, and only if:
 *  - the job's number is a tenant's, and that tenant signed the manifest;
 *  - no job of that number was admitted before (the numbers may come in any order);
 *  - it names at least one node, and each exists and is free;
 *  - its key opens.
 * Do not judge the programs. A real accelerator works out its addresses as it runs.
 */
bool admit(const struct manifest *manifest);

/*
 * If @input is a running job's next parcel, and an INPUT: puts its block in the buffer of the job's
 * lowest node, runs each of its nodes from the lowest up, and makes @result of the highest's
 * buffer.
 */
bool process(const struct parcel *input, struct parcel *result);

/* If @parcel is a running job's next, and a RELEASE: ends the job, and opens its nodes to Linux. */
bool release(const struct parcel *parcel);

#endif
