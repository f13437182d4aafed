// SPDX-License-Identifier: BSD-2-Clause
export { factory as defence } from './factory.ts';
export { vetting as attack } from './vetting.ts';
