// SPDX-License-Identifier: BSD-2-Clause
export { eviction as attack } from './eviction.ts';
export { placement as defence } from './placement.ts';
