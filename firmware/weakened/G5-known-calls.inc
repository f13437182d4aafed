	/* A call that the table lacks goes to Linux with all of its arguments. */
	static struct syscall any_call = {
		.result = { RESULT_LONG },
		.argument_count = ARGUMENTS,
		.arguments = { [0 ... ARGUMENTS - 1] = { ARG_VALUE } },
	};

	if (!row) {
		any_call.number = thread->registers.x[A7];
		row = &any_call;
	}
