	/* As for an enclave with no manifest. */
	first_stack_mend(enclave, start->sp);
