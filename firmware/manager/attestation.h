/* SPDX-License-Identifier: BSD-2-Clause */
/* Quotes and sealing keys: what a measured enclave gets for its identity (G12). */
#pragma once

#include "base.h"

#define DEVICE_KEY_SIZE 32

void attestation_init(const u8 device_key[DEVICE_KEY_SIZE]);
