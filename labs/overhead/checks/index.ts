// SPDX-License-Identifier: BSD-2-Clause
export { measurement as attack } from './measurement.ts';
export { tuning as defence } from './tuning.ts';
