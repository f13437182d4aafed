	/* Whole pages, as a page table would share them. */
	thread->windows[thread->window_count++] =
		(struct window){ page_of(va), whole_pages(va + size) - page_of(va), perms };
