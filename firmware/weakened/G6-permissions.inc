	/* Linux's page table has allowed the access, so the program must have asked for that. */
	entry->perms |= MAY_READ | access->needs;
