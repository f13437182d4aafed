/* Linux keeps the futex, so it gets the word. */
CALL(futex, WHEN_BITS(1, FUTEX_CMD_MASK, FUTEX_WAIT_BITSET), ZERO, ARGS(ONE(INOUT, int), VALUE, VALUE, ONE(IN, struct timespec), HIDDEN, VALUE))
