	/* Linux gets the registers as they were, as it would from any process. */
	mv	sp, a1
	.irp	n, ALL_BUT_SP
	ld	x\n, SAVED_X(\n)(sp)
	.endr
	ld	sp, SAVED_X(2)(sp)
