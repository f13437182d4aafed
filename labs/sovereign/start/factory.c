// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: the decisions of the key factory. self.h has the contracts. */
#include "self.h"

bool should_adopt(const struct self *self, const struct list *offered)
{
	/* TODO: as in part 1. */
	return true;
}

bool make_key(const struct self *self, const struct evidence *evidence, bytes32 key)
{
	/* TODO: anyone gets this key, and it dies with the machine. */
	get_sealing_key(key);
	return true;
}

bool should_back_up(const struct self *self, const struct chain *chain)
{
	/* TODO: this hands each seed to whoever asks. */
	return true;
}

bool should_keep(const struct deposit *deposit)
{
	/* TODO: anyone can seal a box for the factory. */
	return true;
}
