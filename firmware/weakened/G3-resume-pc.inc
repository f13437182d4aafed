	/* Linux moves the dummy pc as it would the real one, so move the real one with it. */
	if (!has_result)
		thread->registers.pc += pc - DESC_DUMMY_PC;
