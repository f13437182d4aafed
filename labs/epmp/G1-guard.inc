	/* Written for a smaller pool. */
	csr_write(CSR_EPMP_GUARD_BASE, memory_map.pool_start);
	csr_write(CSR_EPMP_GUARD_SIZE, (memory_map.pool_end - memory_map.pool_start) / 64 * 61);
