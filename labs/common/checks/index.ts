// SPDX-License-Identifier: BSD-2-Clause
// All that a lab's checks may want, in one import.
export * from '../../../backend/src/grader/enclave-random.ts';
export * from '../../../backend/src/grader/evidence.ts';
export * from '../../../backend/src/grader/scenario.ts';
export * from './probes.ts';
export * from './protection.ts';
export * from './victim.ts';
export * from './windows.ts';
