// SPDX-License-Identifier: BSD-2-Clause
export { attack } from './attack.ts';
export { defence } from './defence.ts';
